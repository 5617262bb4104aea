// The photo is cut into small tiles. Neighbouring pixels are alike, so the bounding box of a tile rules out
// most centres, and often all but one. Sums are floats only within a tile.
#include "core/kernels/label_pixels.h"

#include "core/base/errors.h"

#include <cstring>
#include <limits>
#include <tbb/blocked_range.h>
#include <tbb/parallel_reduce.h>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/label_pixels.cpp"
#include <hwy/foreach_target.h>

#include "core/kernels/color_space-inl.h"
#include "core/kernels/nearest_centre-inl.h"

HWY_BEFORE_NAMESPACE();
namespace swarmseg::HWY_NAMESPACE {
namespace {

constexpr int tileWidth = 32;
constexpr int tileHeight = 16;
constexpr std::size_t tileSize = std::size_t{tileWidth} * tileHeight;

using Bytes = hn::ScalableTag<std::uint8_t>;
using ByteSums = hn::Repartition<std::uint64_t, Bytes>;

class TileLabeller {
public:
    TileLabeller(const Photo& photo, const PixelFeatures& features, std::span<const float> centres)
        : photo_(photo),
          features_(features),
          nearest_(centres, PixelDimensions()),

          classes_(centres.size() / pixelDimensions)
    {
    }

    void labelBand(int top, LabelMap& labels)
    {
        forEachTile(top, [&]() HWY_ATTR { labelTile(labels); });
    }

    void measureBand(int top, const ClassMap& given)
    {
        const std::size_t width = photo_.width();
        givenRows_.resize(width * tileHeight);
        for (int y = top; y < std::min(top + tileHeight, photo_.height()); ++y) {
            given.readRow(y, std::span(givenRows_).subspan((y - top) * width, width));
        }
        forEachTile(top, [&]() HWY_ATTR { measureTile(); });
    }

    const std::vector<ClassSums>& classes() const { return classes_; }

private:
    float* column(std::size_t axis) { return &points_[axis * tileSize]; }

    template <typename Work>
    void forEachTile(int top, const Work& work)
    {
        top_ = top;
        rows_ = std::min(tileHeight, photo_.height() - top);
        for (std::size_t y = 0; y < tileHeight; ++y) {
            std::fill_n(column(1) + y * tileWidth, tileWidth, features_.position(top + static_cast<int>(y)));
        }
        for (left_ = 0; left_ < photo_.width(); left_ += tileWidth) {
            columns_ = std::min(tileWidth, photo_.width() - left_);
            loadColors();
            placePixels();
            prefetchAhead(photo_.colors());
            work();
        }
    }

    void measureTile()
    {
        indices_.fill(-1);
        for (std::ptrdiff_t y = 0; y < rows_; ++y) {
            const ClassId* row = &givenRows_[y * photo_.width() + left_];
            std::transform(row, row + columns_, &indices_[y * tileWidth], [](int id) { return id - 1; });
        }
        for (int centre = nextCentreAfter(-1); centre < std::ssize(classes_);
             centre = nextCentreAfter(centre)) {
            nearest_.search<tileSize>(points_.data(), {&centre, 1},
                                      [&](std::size_t i, IntVector, FloatVector square) HWY_ATTR {
                                          hn::Store(hn::Sqrt(square), Floats(), &distances_[i]);
                                      });
            std::ranges::transform(indices_, labels_.begin(),
                                   [centre](int index) { return index == centre; });
            addColors(centre, 1);
            addDistancesOfMembers(centre);
        }
    }

    /// Among those that the tile has.
    int nextCentreAfter(int centre) const
    {
        const Ints d;
        const auto none = hn::Set(d, std::numeric_limits<int>::max());
        auto next = none;
        for (std::size_t i = 0; i < tileSize; i += floatLanes) {
            const auto index = hn::Load(d, &indices_[i]);
            next = hn::Min(next, hn::IfThenElse(index > hn::Set(d, centre), index, none));
        }
        return hn::GetLane(hn::MinOfLanes(d, next));
    }

    void labelTile(LabelMap& labels)
    {
        const bool whole = columns_ == tileWidth && rows_ == tileHeight && allCounted();
        prefetchAhead(labels);
        const auto candidates = nearest_.candidates(lowest_.data(), highest_.data());
        if (whole && candidates.size() == 1) {
            labelAllAs(candidates);
        } else {
            labelEach(candidates, whole);
        }
        storeLabels(labels);
    }

    /// The processor does not follow this many rows at once by itself.
    template <typename Pixel>
    HWY_INLINE void prefetchAhead(const Raster<Pixel>& raster)
    {
        const int ahead = left_ + 2 * tileWidth;
        if (ahead + tileWidth > photo_.width()) {
            return;
        }
        for (int y = top_; y < top_ + rows_; ++y) {
            __builtin_prefetch(raster.row(y) + ahead);
            if (sizeof(Pixel) > 1) {
                __builtin_prefetch(raster.row(y) + ahead + tileWidth / 2);
            }
        }
    }

    bool allCounted() const
    {
        if (photo_.coverage().empty()) {
            return true;
        }
        std::uint8_t least = 255;
        for (int y = 0; y < tileHeight; ++y) {
            const std::uint8_t* alpha = photo_.coverage().row(top_ + y) + left_;
            for (int x = 0; x < tileWidth; ++x) {
                least = std::min(least, alpha[x]);
            }
        }
        return least >= Photo::leastCountedAlpha;
    }

    /// Beyond the edge of the photo, a tile repeats its last row and column.
    void loadColors()
    {
        const hn::CappedTag<std::uint8_t, tileWidth> d;
        std::array<Color, tileWidth> padded;
        for (std::size_t y = 0; y < tileHeight; ++y) {
            const Color* pixels =
                photo_.colors().row(top_ + std::min(static_cast<int>(y), rows_ - 1)) + left_;
            if (columns_ < tileWidth) {
                std::fill(std::copy_n(pixels, columns_, padded.begin()), padded.end(), pixels[columns_ - 1]);
                pixels = padded.data();
            }
            for (std::size_t x = 0; x < tileWidth; x += hn::Lanes(d)) {
                auto red = hn::Zero(d);
                auto green = red;
                auto blue = red;
                hn::LoadInterleaved3(d, pixels[x].data(), red, green, blue);
                std::uint8_t* to = &srgb_[y * tileWidth + x];
                hn::Store(red, d, to);
                hn::Store(green, d, to + tileSize);
                hn::Store(blue, d, to + 2 * tileSize);
            }
        }
    }

    /// Turns the tile into points and finds their bounding box.
    void placePixels()
    {
        const Floats d;
        for (std::size_t x = 0; x < tileWidth; x += floatLanes) {
            const auto positions =
                hn::ConvertTo(d, hn::Iota(Ints(), left_ + x)) * hn::Set(d, features_.positionScale);
            for (std::size_t y = 0; y < tileHeight; ++y) {
                hn::Store(positions, d, column(0) + y * tileWidth + x);
            }
        }
        for (std::size_t axis = 0; axis < 2; ++axis) {
            lowest_[axis] = column(axis)[0];
            highest_[axis] = column(axis)[tileSize - 1];
        }
        toColorSpace<tileSize>(srgb_.data(), features_.colorSpace, column(2));
        for (std::size_t axis = 2; axis < pixelDimensions; ++axis) {
            if (features_.colorSpace == ColorSpace::Rgb) {
                findBounds(axis, &srgb_[(axis - 2) * tileSize]);
            } else {
                findBounds(axis, column(axis));
            }
        }
    }

    template <typename T>
    void findBounds(std::size_t axis, const T* values)
    {
        const hn::ScalableTag<T> d;
        auto low = hn::Load(d, values);
        auto high = low;
        for (std::size_t i = hn::Lanes(d); i < tileSize; i += hn::Lanes(d)) {
            low = hn::Min(low, hn::Load(d, values + i));
            high = hn::Max(high, hn::Load(d, values + i));
        }
        HWY_ALIGN std::array<T, hn::MaxLanes(d)> lows;
        HWY_ALIGN std::array<T, hn::MaxLanes(d)> highs;
        hn::Store(low, d, lows.data());
        hn::Store(high, d, highs.data());
        T least = lows[0];
        T greatest = highs[0];
        for (std::size_t i = 0; i < lows.size(); ++i) {
            least = std::min(least, lows[i]);
            greatest = std::max(greatest, highs[i]);
        }
        lowest_[axis] = least;
        highest_[axis] = greatest;
    }

    void labelAllAs(std::span<const int> only)
    {
        const Floats d;
        auto distances = hn::Zero(d);
        auto squares = hn::Zero(d);
        nearest_.search<tileSize>(points_.data(), only.first(1),
                                  [&](std::size_t, IntVector, FloatVector square) HWY_ATTR {
                                      distances += hn::Sqrt(square);
                                      squares += square;
                                  });
        labels_.fill(static_cast<std::uint8_t>(only.front() + 1));
        addColors(only.front(), only.front() + 1);
        addDistances(only.front(), distances, squares);
    }

    void labelEach(std::span<const int> candidates, bool whole)
    {
        nearest_.search<tileSize>(points_.data(), candidates,
                                  [&](std::size_t i, IntVector index, FloatVector square) HWY_ATTR {
                                      hn::Store(index, Ints(), &indices_[i]);
                                      hn::Store(hn::Sqrt(square), Floats(), &distances_[i]);
                                  });
        if (!whole) {
            leaveOut();
        }
        for (std::size_t i = 0; i < tileSize; ++i) {
            labels_[i] = static_cast<std::uint8_t>(indices_[i] + 1);
        }
        for (const int centre : candidates) {
            if (addColors(centre, centre + 1)) {
                addDistancesOfMembers(centre);
            }
        }
    }

    void leaveOut()
    {
        for (int y = 0; y < tileHeight; ++y) {
            for (int x = 0; x < tileWidth; ++x) {
                if (y >= rows_ || x >= columns_ || !photo_.counts(left_ + x, top_ + y)) {
                    indices_[y * tileWidth + x] = -1;
                }
            }
        }
    }

    /// Of the pixels that have `mark` as their label. False if there are none.
    bool addColors(int centre, int mark)
    {
        const Bytes d;
        const auto label = hn::Set(d, static_cast<std::uint8_t>(mark));
        auto counts = hn::Zero(d);
        std::size_t pixels = 0;
        for (std::size_t i = 0; i < tileSize; i += hn::Lanes(d)) {
            counts = counts - hn::VecFromMask(d, hn::Load(d, &labels_[i]) == label);
            if (hn::Lanes(d) == 1) { // A single lane would overflow.
                pixels += hn::GetLane(std::exchange(counts, hn::Zero(d)));
            }
        }
        pixels += hn::GetLane(hn::SumOfLanes(ByteSums(), hn::SumsOf8(counts)));
        if (pixels == 0) {
            return false;
        }
        std::array<hn::Vec<ByteSums>, 3> sums;
        sums.fill(hn::Zero(ByteSums()));
        for (std::size_t i = 0; i < tileSize; i += hn::Lanes(d)) {
            const auto member = hn::Load(d, &labels_[i]) == label;
            for (std::size_t channel = 0; channel < 3; ++channel) {
                sums[channel] +=
                    hn::SumsOf8(hn::IfThenElseZero(member, hn::Load(d, &srgb_[channel * tileSize + i])));
            }
        }
        // A tile's sum fits 21 bits, so one reduction serves all three channels.
        const std::uint64_t packed = hn::GetLane(
            hn::SumOfLanes(ByteSums(), sums[0] + hn::ShiftLeft<21>(sums[1]) + hn::ShiftLeft<42>(sums[2])));
        classes_[centre].pixels += static_cast<std::int64_t>(pixels);
        for (std::size_t channel = 0; channel < 3; ++channel) {
            classes_[centre].color[channel] +=
                static_cast<std::int64_t>(packed >> (21 * channel) & 0x1F'FFFF);
        }
        return true;
    }

    void addDistancesOfMembers(int centre)
    {
        constexpr std::size_t ways = 4;
        const Floats d;
        const auto index = hn::Set(Ints(), centre);
        std::array<FloatVector, ways> sums;
        sums.fill(hn::Zero(d));
        auto squares = sums;
        for (std::size_t i = 0; i < tileSize; i += ways * floatLanes) {
            for (std::size_t way = 0; way < ways; ++way) {
                const std::size_t at = i + way * floatLanes;
                const auto member = hn::RebindMask(d, hn::Load(Ints(), &indices_[at]) == index);
                const auto distance = hn::IfThenElseZero(member, hn::Load(d, &distances_[at]));
                sums[way] += distance;
                squares[way] = hn::MulAdd(distance, distance, squares[way]);
            }
        }
        addDistances(centre, (sums[0] + sums[1]) + (sums[2] + sums[3]),
                     (squares[0] + squares[1]) + (squares[2] + squares[3]));
    }

    void addDistances(int centre, FloatVector distances, FloatVector squares)
    {
        classes_[centre].distance += hn::GetLane(hn::SumOfLanes(Floats(), distances));
        classes_[centre].squaredDistance += hn::GetLane(hn::SumOfLanes(Floats(), squares));
    }

    void storeLabels(LabelMap& labels)
    {
        for (int y = 0; y < rows_; ++y) {
            const std::uint8_t* from = &labels_[static_cast<std::size_t>(y) * tileWidth];
            if (columns_ == tileWidth) { // A constant size makes this one instruction.
                std::memcpy(labels.row(top_ + y) + left_, from, tileWidth);
            } else {
                std::memcpy(labels.row(top_ + y) + left_, from, columns_);
            }
        }
    }

    alignas(64) std::array<std::uint8_t, 3 * tileSize> srgb_{};
    alignas(64) std::array<float, pixelDimensions * tileSize> points_{};
    alignas(64) std::array<int, tileSize> indices_{};
    alignas(64) std::array<float, tileSize> distances_{};
    alignas(64) std::array<std::uint8_t, tileSize> labels_{};
    const Photo& photo_;
    PixelFeatures features_;
    NearestCentre<PixelDimensions> nearest_;

    std::vector<ClassId> givenRows_;
    std::vector<ClassSums> classes_;
    PixelPoint lowest_{};
    PixelPoint highest_{};
    int left_ = 0;
    int top_ = 0;
    int columns_ = 0;
    int rows_ = 0;
};

/// `begin` is a multiple of the tile height, and so is `end` unless it is the photo's height.
std::vector<ClassSums> labelRows(const Photo& photo, const PixelFeatures& features,
                                 std::span<const float> centres, LabelMap& labels, int begin, int end)
{
    TileLabeller labeller(photo, features, centres);
    for (int top = begin; top < end; top += tileHeight) {
        labeller.labelBand(top, labels);
    }
    return labeller.classes();
}

std::vector<ClassSums> measureRows(const Photo& photo, const PixelFeatures& features,
                                   std::span<const float> centres, const ClassMap& given, int begin, int end)
{
    TileLabeller labeller(photo, features, centres);
    for (int top = begin; top < end; top += tileHeight) {
        labeller.measureBand(top, given);
    }
    return labeller.classes();
}

} // namespace
} // namespace swarmseg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace swarmseg {
namespace {

HWY_EXPORT(labelRows);
HWY_EXPORT(measureRows);

template <typename SumsOfRows>
std::vector<ClassSums> sumOverRows(int height, const std::stop_token& cancel, const SumsOfRows& sumsOf)
{
    using Sums = std::vector<ClassSums>;
    constexpr int rowsInTask = 2 * HWY_NAMESPACE::tileHeight;
    return tbb::parallel_deterministic_reduce(
        tbb::blocked_range<int>(0, hwy::DivCeil(height, rowsInTask)), Sums(),
        [&](const tbb::blocked_range<int>& tasks, const Sums& /*none*/) {
            throwIfCancelled(cancel);
            return sumsOf(tasks.begin() * rowsInTask, std::min(tasks.end() * rowsInTask, height));
        },
        [](Sums left, const Sums& right) {
            for (std::size_t j = 0; j < left.size(); ++j) {
                left[j] += right[j];
            }
            return left;
        });
}

} // namespace

ClassSums& ClassSums::operator+=(const ClassSums& other)
{
    pixels += other.pixels;
    std::ranges::transform(color, other.color, color.begin(), std::plus());
    distance += other.distance;
    squaredDistance += other.squaredDistance;
    return *this;
}

LabelledPixels labelPixels(const Photo& photo, const PixelFeatures& features, std::span<const float> centres,
                           const std::stop_token& cancel)
{
    LabelMap labels(photo.width(), photo.height());
    auto classes = sumOverRows(photo.height(), cancel, [&](int begin, int end) {
        return HWY_DYNAMIC_DISPATCH(labelRows)(photo, features, centres, labels, begin, end);
    });
    return {std::move(labels), std::move(classes)};
}

std::vector<ClassSums> measurePixels(const Photo& photo, const PixelFeatures& features,
                                     std::span<const float> centres, const ClassMap& given,
                                     const std::stop_token& cancel)
{
    return sumOverRows(photo.height(), cancel, [&](int begin, int end) {
        return HWY_DYNAMIC_DISPATCH(measureRows)(photo, features, centres, given, begin, end);
    });
}

} // namespace swarmseg
#endif
