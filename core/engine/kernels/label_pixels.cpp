// The photo is cut into small tiles. Neighbouring pixels are alike, so the bounding box of a tile rules out
// most centres, and often all but one. Sums are floats only within a tile.
#include "core/engine/kernels/label_pixels.h"

#include "core/engine/base/errors.h"
#include "core/engine/kernels/dimensions.h"

#include <cstring>
#include <limits>
#include <tbb/blocked_range.h>
#include <tbb/parallel_reduce.h>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/engine/kernels/label_pixels.cpp"
#include <hwy/foreach_target.h>

#include "core/engine/kernels/nearest_centre-inl.h"
#include "core/engine/kernels/tile_filter-inl.h"
#include "core/engine/kernels/tile_walker-inl.h"

HWY_BEFORE_NAMESPACE();
namespace swarmseg::HWY_NAMESPACE {
namespace {

using Bytes = hn::ScalableTag<std::uint8_t>;
using ByteSums = hn::Repartition<std::uint64_t, Bytes>;

template <typename Dimensions>
class TileLabeller {
public:
    TileLabeller(const Photo& photo, const Features& features, std::span<const float> centres,
                 Dimensions dimensions)
        : tile_(photo, features),
          nearest_(centres, dimensions),
          filter_(dimensions, centres.size() / dimensions),
          sums_(centres.size() / dimensions)
    {
    }

    void labelBand(int top, LabelMap& labels)
    {
        tile_.forEachInBand(top, [&]() HWY_ATTR { labelTile(labels); });
    }

    void measureBand(int top, const ClassMap& given)
    {
        const std::size_t width = given.width();
        givenRows_.resize(width * tileHeight);
        for (int y = top; y < std::min(top + tileHeight, given.height()); ++y) {
            given.readRow(y, std::span(givenRows_).subspan((y - top) * width, width));
        }
        tile_.forEachInBand(top, [&]() HWY_ATTR { measureTile(given.width()); });
    }

    const std::vector<PartSums>& sums() const { return sums_; }

private:
    void measureTile(int width)
    {
        indices_.fill(-1);
        for (std::ptrdiff_t y = 0; y < tile_.rows(); ++y) {
            const ClassId* row = &givenRows_[y * width + tile_.left()];
            std::transform(row, row + tile_.columns(), &indices_[y * tileWidth],
                           [](int id) { return id - 1; });
        }
        for (int centre = nextCentreAfter(-1); centre < std::ssize(sums_); centre = nextCentreAfter(centre)) {
            nearest_.template search<tileSize>(tile_.points(), {&centre, 1},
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
        const bool whole = tile_.allCount();
        tile_.prefetchAhead(labels);
        const auto candidates = filter_.candidates(tile_.tile(), nearest_);
        if (whole && candidates.size() == 1) {
            labelAllAs(candidates);
        } else {
            labelEach(candidates, whole);
        }
        storeLabels(labels);
    }

    void labelAllAs(std::span<const int> only)
    {
        const Floats d;
        auto distances = hn::Zero(d);
        auto squares = hn::Zero(d);
        nearest_.template search<tileSize>(tile_.points(), only.first(1),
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
        nearest_.template search<tileSize>(tile_.points(), candidates,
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
                if (!tile_.counts(x, y)) {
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
                sums[channel] += hn::SumsOf8(
                    hn::IfThenElseZero(member, hn::Load(d, tile_.srgb() + channel * tileSize + i)));
            }
        }
        // A tile's sum fits 21 bits, so one reduction serves all three channels.
        const std::uint64_t packed = hn::GetLane(
            hn::SumOfLanes(ByteSums(), sums[0] + hn::ShiftLeft<21>(sums[1]) + hn::ShiftLeft<42>(sums[2])));
        sums_[centre].pixels += static_cast<std::int64_t>(pixels);
        for (std::size_t channel = 0; channel < 3; ++channel) {
            sums_[centre].color[channel] += static_cast<std::int64_t>(packed >> (21 * channel) & 0x1F'FFFF);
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
        sums_[centre].distance += hn::GetLane(hn::SumOfLanes(Floats(), distances));
        sums_[centre].squaredDistance += hn::GetLane(hn::SumOfLanes(Floats(), squares));
    }

    void storeLabels(LabelMap& labels)
    {
        for (int y = 0; y < tile_.rows(); ++y) {
            const std::uint8_t* from = &labels_[static_cast<std::size_t>(y) * tileWidth];
            if (tile_.columns() == tileWidth) { // A constant size makes this one instruction.
                std::memcpy(labels.row(tile_.top() + y) + tile_.left(), from, tileWidth);
            } else {
                std::memcpy(labels.row(tile_.top() + y) + tile_.left(), from, tile_.columns());
            }
        }
    }

    alignas(64) std::array<int, tileSize> indices_{};
    alignas(64) std::array<float, tileSize> distances_{};
    alignas(64) std::array<std::uint8_t, tileSize> labels_{};
    TileWalker tile_;
    NearestCentre<Dimensions> nearest_;
    TileFilter<Dimensions> filter_;

    std::vector<ClassId> givenRows_;
    std::vector<PartSums> sums_;
};

/// `begin` is a multiple of the tile height, and so is `end` unless it is the photo's height.
std::vector<PartSums> labelRows(const Photo& photo, const Features& features, std::span<const float> centres,
                                LabelMap& labels, int begin, int end)
{
    return withDimensions(features.dimensions(), [&](auto dimensions) HWY_ATTR {
        TileLabeller labeller(photo, features, centres, dimensions);
        for (int top = begin; top < end; top += tileHeight) {
            labeller.labelBand(top, labels);
        }
        return labeller.sums();
    });
}

std::vector<PartSums> measureRows(const Photo& photo, const Features& features,
                                  std::span<const float> centres, const ClassMap& given, int begin, int end)
{
    return withDimensions(features.dimensions(), [&](auto dimensions) HWY_ATTR {
        TileLabeller labeller(photo, features, centres, dimensions);
        for (int top = begin; top < end; top += tileHeight) {
            labeller.measureBand(top, given);
        }
        return labeller.sums();
    });
}

void walkBand(const Photo& photo, const Features& features, int top,
              const std::function<void(const Tile&, bool)>& use)
{
    TileWalker walker(photo, features);
    walker.forEachInBand(top, [&]() HWY_ATTR { use(walker.tile(), walker.allCount()); });
}

} // namespace
} // namespace swarmseg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace swarmseg {
namespace {

HWY_EXPORT(labelRows);
HWY_EXPORT(measureRows);
HWY_EXPORT(walkBand);

template <typename SumsOfRows>
std::vector<PartSums> sumOverRows(int height, const std::stop_token& cancel, const SumsOfRows& sumsOf)
{
    using Sums = std::vector<PartSums>;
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

PartSums& PartSums::operator+=(const PartSums& other)
{
    pixels += other.pixels;
    std::ranges::transform(color, other.color, color.begin(), std::plus());
    distance += other.distance;
    squaredDistance += other.squaredDistance;
    return *this;
}

LabelledPixels labelPixels(const Photo& photo, const Features& features, std::span<const float> centres,
                           const std::stop_token& cancel)
{
    LabelMap labels(photo.width(), photo.height());
    auto sums = sumOverRows(photo.height(), cancel, [&](int begin, int end) {
        return HWY_DYNAMIC_DISPATCH(labelRows)(photo, features, centres, labels, begin, end);
    });
    return {std::move(labels), std::move(sums)};
}

std::vector<PartSums> measurePixels(const Photo& photo, const Features& features,
                                    std::span<const float> centres, const ClassMap& given,
                                    const std::stop_token& cancel)
{
    return sumOverRows(photo.height(), cancel, [&](int begin, int end) {
        return HWY_DYNAMIC_DISPATCH(measureRows)(photo, features, centres, given, begin, end);
    });
}

void describeBand(const Photo& photo, const Features& features, int top,
                  const std::function<void(const Tile& tile, bool allCount)>& use)
{
    HWY_DYNAMIC_DISPATCH(walkBand)(photo, features, top, use);
}

} // namespace swarmseg
#endif
