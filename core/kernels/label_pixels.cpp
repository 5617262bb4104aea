// The photo is cut into small tiles. Neighbouring pixels are alike, so the bounding box of a tile rules out
// most centres, and often all but one. Sums are floats only within a tile.
#include "core/kernels/label_pixels.h"

#include "core/base/errors.h"

#include <cstring>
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
    TileLabeller(const Photo& photo, const PixelFeatures& features, std::span<const float> centres,
                 LabelMap& labels)
        : photo_(photo),
          features_(features),
          nearest_(centres, PixelDimensions()),
          labelMap_(labels),
          classes_(centres.size() / pixelDimensions)
    {
    }

    void labelBand(int top)
    {
        top_ = top;
        rows_ = std::min(tileHeight, photo_.height() - top);
        for (std::size_t y = 0; y < tileHeight; ++y) {
            std::fill_n(column(1) + y * tileWidth, tileWidth, features_.position(top + static_cast<int>(y)));
        }
        for (left_ = 0; left_ < photo_.width(); left_ += tileWidth) {
            columns_ = std::min(tileWidth, photo_.width() - left_);
            labelTile();
        }
    }

    const std::vector<ClassSums>& classes() const { return classes_; }

private:
    float* column(std::size_t axis) { return &points_[axis * tileSize]; }

    void labelTile()
    {
        const bool whole = columns_ == tileWidth && rows_ == tileHeight && allCounted();
        loadColors();
        placePixels();
        prefetchAhead();
        const auto candidates = nearest_.candidates(lowest_.data(), highest_.data());
        if (whole && candidates.size() == 1) {
            labelAllAs(candidates);
        } else {
            labelEach(candidates, whole);
        }
        storeLabels();
    }

    /// The processor does not follow this many rows at once by itself.
    HWY_INLINE void prefetchAhead()
    {
        const int ahead = left_ + 2 * tileWidth;
        if (ahead + tileWidth > photo_.width()) {
            return;
        }
        for (int y = top_; y < top_ + rows_; ++y) {
            __builtin_prefetch(photo_.colors().row(y) + ahead);
            __builtin_prefetch(photo_.colors().row(y) + ahead + tileWidth / 2);
            __builtin_prefetch(labelMap_.row(y) + ahead, 1);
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
        addColors(only.front());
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
            if (addColors(centre)) {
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

    /// False if no pixel of the tile belongs to `centre`.
    bool addColors(int centre)
    {
        const Bytes d;
        const auto label = hn::Set(d, static_cast<std::uint8_t>(centre + 1));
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

    void storeLabels()
    {
        for (int y = 0; y < rows_; ++y) {
            const std::uint8_t* from = &labels_[static_cast<std::size_t>(y) * tileWidth];
            if (columns_ == tileWidth) { // A constant size makes this one instruction.
                std::memcpy(labelMap_.row(top_ + y) + left_, from, tileWidth);
            } else {
                std::memcpy(labelMap_.row(top_ + y) + left_, from, columns_);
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
    LabelMap& labelMap_;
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
    TileLabeller labeller(photo, features, centres, labels);
    for (int top = begin; top < end; top += tileHeight) {
        labeller.labelBand(top);
    }
    return labeller.classes();
}

} // namespace
} // namespace swarmseg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace swarmseg {

HWY_EXPORT(labelRows);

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
    using Sums = std::vector<ClassSums>;
    constexpr int rowsInTask = 2 * HWY_NAMESPACE::tileHeight;
    LabelMap labels(photo.width(), photo.height());
    Sums classes = tbb::parallel_deterministic_reduce(
        tbb::blocked_range<int>(0, hwy::DivCeil(photo.height(), rowsInTask)), Sums(),
        [&](const tbb::blocked_range<int>& tasks, const Sums& /*none*/) {
            throwIfCancelled(cancel);
            return HWY_DYNAMIC_DISPATCH(labelRows)(photo, features, centres, labels,
                                                   tasks.begin() * rowsInTask,
                                                   std::min(tasks.end() * rowsInTask, photo.height()));
        },
        [](Sums left, const Sums& right) {
            for (std::size_t j = 0; j < left.size(); ++j) {
                left[j] += right[j];
            }
            return left;
        });
    return {std::move(labels), std::move(classes)};
}

} // namespace swarmseg
#endif
