#if defined(SWARMSEG_TILE_FILTER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SWARMSEG_TILE_FILTER_INL_H
#undef SWARMSEG_TILE_FILTER_INL_H
#else
#define SWARMSEG_TILE_FILTER_INL_H
#endif

#include "core/engine/kernels/features.h"
#include "core/engine/kernels/nearest_centre-inl.h"

#include <cmath>

HWY_BEFORE_NAMESPACE();
namespace swarmseg::HWY_NAMESPACE {

/// Finds the centres that may be nearest to some pixel of a tile.
///
/// The box of a busy tile is mostly empty: its channels rise and fall together, so its pixels lie along a
/// diagonal. Such a box is cut into slices across its widest axis, and each slice is shrunk to that diagonal.
template <typename Dimensions>
class TileFilter {
public:
    TileFilter(Dimensions dimensions, std::size_t centres) : dimensions_(dimensions), votes_(centres) {}

    /// In rising order.
    std::span<const int> candidates(const Tile& tile, NearestCentre<Dimensions>& nearest)
    {
        const auto ofBox = nearest.candidates(tile.lowest, tile.highest);
        const std::size_t slices = std::min(ofBox.size() / candidatesForSlice, mostSlices);
        if (slices < 2) {
            return ofBox;
        }
        kept_.assign(ofBox.begin(), ofBox.end());
        measureOffsets(tile);
        std::ranges::fill(votes_, 0);
        for (std::size_t slice = 0; slice < slices; ++slice) {
            boundSlice(tile, slice, slices);
            for (const int centre : nearest.candidates(lowest_.data(), highest_.data())) {
                votes_[centre] = 1;
            }
        }
        std::erase_if(kept_, [&](int centre) { return votes_[centre] == 0; });
        return kept_;
    }

private:
    static constexpr std::size_t candidatesForSlice = 3; ///< More slices cost more than they save.
    static constexpr std::size_t mostSlices = 8;
    static constexpr std::size_t firstValueAxis = 2; ///< After the place.

    /// How far each value lies above that on the widest axis, at least and at most.
    void measureOffsets(const Tile& tile)
    {
        const auto widthOf = [&](std::size_t axis) { return tile.highest[axis] - tile.lowest[axis]; };
        lead_ = firstValueAxis;
        for (std::size_t axis = firstValueAxis; axis < dimensions_; ++axis) {
            lead_ = widthOf(axis) > widthOf(lead_) ? axis : lead_;
        }
        const Floats d;
        const float* leading = tile.points + lead_ * Tile::size;
        for (std::size_t axis = firstValueAxis; axis < dimensions_; ++axis) {
            const float* values = tile.points + axis * Tile::size;
            auto low = hn::Load(d, values) - hn::Load(d, leading);
            auto high = low;
            for (std::size_t i = 0; axis != lead_ && i < Tile::size; i += floatLanes) {
                const auto offset = hn::Load(d, values + i) - hn::Load(d, leading + i);
                low = hn::Min(low, offset);
                high = hn::Max(high, offset);
            }
            const float rounding = 1e-6F * (std::abs(tile.lowest[axis]) + widthOf(axis) +
                                            std::abs(tile.lowest[lead_]) + widthOf(lead_));
            leastOffset_[axis] = hn::GetLane(hn::MinOfLanes(d, low)) - rounding;
            greatestOffset_[axis] = hn::GetLane(hn::MaxOfLanes(d, high)) + rounding;
        }
    }

    void boundSlice(const Tile& tile, std::size_t slice, std::size_t slices)
    {
        const float step = (tile.highest[lead_] - tile.lowest[lead_]) / static_cast<float>(slices);
        const float from = tile.lowest[lead_] + step * static_cast<float>(slice);
        for (std::size_t axis = 0; axis < dimensions_; ++axis) {
            const float least = tile.lowest[axis];
            const float greatest = tile.highest[axis];
            const bool isValue = axis >= firstValueAxis;
            lowest_[axis] = isValue ? std::clamp(from + leastOffset_[axis], least, greatest) : least;
            highest_[axis] =
                isValue ? std::clamp(from + step + greatestOffset_[axis], least, greatest) : greatest;
        }
    }

    using Axes = std::array<float, Features::maxDimensions>;

    Dimensions dimensions_;
    std::size_t lead_ = 0;
    Axes leastOffset_{};
    Axes greatestOffset_{};
    Axes lowest_{};
    Axes highest_{};
    std::vector<std::uint8_t> votes_; ///< For each centre, whether it may win in some slice.
    std::vector<int> kept_;
};

} // namespace swarmseg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
