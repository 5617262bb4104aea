// The one nearest-centre search, shared by points and pixels. Highway compiles it once for each
// instruction set, hence the toggling guard.
#if defined(SWARMSEG_NEAREST_CENTRE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SWARMSEG_NEAREST_CENTRE_INL_H
#undef SWARMSEG_NEAREST_CENTRE_INL_H
#else
#define SWARMSEG_NEAREST_CENTRE_INL_H
#endif

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <hwy/highway.h>
#include <limits>
#include <span>
#include <vector>

HWY_BEFORE_NAMESPACE();
namespace swarmseg::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, 16>;
using Ints = hn::RebindToSigned<Floats>;
using FloatVector = hn::Vec<Floats>;
using IntVector = hn::Vec<Ints>;
constexpr std::size_t floatLanes = hn::MaxLanes(Floats());

/// Finds nearest centres for one group of points after another. Not shared between threads.
/// `Dimensions` is `std::size_t`, or an `integral_constant` so that the loops over axes unroll.
template <typename Dimensions>
class NearestCentre {
public:
    /// `centres` holds them one after another, and must outlive this object.
    NearestCentre(std::span<const float> centres, Dimensions dimensions)
        : centres_(centres.data()),
          dimensions_(dimensions),
          count_(centres.size() / dimensions),
          padded_(hwy::RoundUpTo(count_, floatLanes)),
          byAxis_(padded_ * dimensions),
          toMiddle_(padded_),
          halfWidth_(dimensions),
          middle_(dimensions),
          candidates_(padded_)
    {
        for (std::size_t axis = 0; axis < dimensions_; ++axis) {
            for (std::size_t j = 0; j < padded_; ++j) {
                byAxis_[axis * padded_ + j] = centres_[std::min(j, count_ - 1) * dimensions_ + axis];
            }
        }
    }

    /// The centres that may be nearest to some point of a box, in rising order.
    ///
    /// This is the filter of Kanungo et al. 2002. With m the middle of the box, h its half-widths and a the
    /// centre nearest to m, centre c loses to a everywhere if |c-m|^2 - |a-m|^2 > 2 sum h|c-a|.
    std::span<const int> candidates(const float* lowest, const float* highest)
    {
        const Floats d;
        float diagonal = 0;
        for (std::size_t axis = 0; axis < dimensions_; ++axis) {
            middle_[axis] = (lowest[axis] + highest[axis]) / 2;
            halfWidth_[axis] = std::max(highest[axis] - middle_[axis], middle_[axis] - lowest[axis]);
            diagonal += halfWidth_[axis] * halfWidth_[axis];
        }
        const std::size_t anchor = nearestToMiddle();

        // The margin covers rounding, so the filter never changes a label.
        constexpr float margin = 1e-4F;
        const auto base = hn::Set(d, toMiddle_[anchor] + margin * diagonal);
        std::size_t kept = 0;
        for (std::size_t j = 0; j < padded_; j += floatLanes) {
            auto reach = base;
            for (std::size_t axis = 0; axis < dimensions_; ++axis) {
                const float* values = &byAxis_[axis * padded_];
                const auto apart = hn::Abs(hn::LoadU(d, values + j) - hn::Set(d, values[anchor]));
                reach = hn::MulAdd(apart, hn::Set(d, 2 * halfWidth_[axis]), reach);
            }
            const auto mayWin = hn::LoadU(d, &toMiddle_[j]) <= reach * hn::Set(d, 1 + margin);
            for (auto bits = bitsOf(hn::And(mayWin, hn::FirstN(d, count_ - j))); bits != 0;
                 bits &= bits - 1) {
                candidates_[kept++] = static_cast<int>(j) + std::countr_zero(bits);
            }
        }
        return {candidates_.data(), kept};
    }

    /// Calls `use(offset, indices, squaredDistances)` for each vector of `Count` points, which `columns`
    /// holds axis after axis. Ties go to the lowest index.
    template <std::size_t Count, typename Use>
    HWY_INLINE void search(const float* columns, std::span<const int> among, const Use& use) const
    {
        constexpr std::size_t ways = 4; // Independent sums hide the latency of multiply-add.
        static_assert(Count % (ways * floatLanes) == 0);
        const Floats d;
        const Ints di;
        for (std::size_t offset = 0; offset < Count; offset += ways * floatLanes) {
            // Non-negative floats order as their bits do, and integer units are less busy here.
            std::array<IntVector, ways> least;
            std::array<IntVector, ways> nearest;
            const auto first = squaredDistances<Count, ways>(columns + offset, among.front());
            for (std::size_t way = 0; way < ways; ++way) {
                least[way] = hn::BitCast(di, first[way]);
                nearest[way] = hn::Set(di, among.front());
            }
            for (const int centre : among.subspan(1)) {
                HWY_FENCE; // Or GCC copies the points to the stack, for want of registers.
                const auto squares = squaredDistances<Count, ways>(columns + offset, centre);
                const auto index = hn::Set(di, centre);
                for (std::size_t way = 0; way < ways; ++way) {
                    const auto square = hn::BitCast(di, squares[way]);
                    nearest[way] = hn::Max(nearest[way], hn::IfThenElseZero(square < least[way], index));
                    least[way] = hn::Min(least[way], square);
                }
            }
            for (std::size_t way = 0; way < ways; ++way) {
                use(offset + way * floatLanes, nearest[way], hn::BitCast(d, least[way]));
            }
        }
    }

private:
    static std::uint64_t bitsOf(hn::Mask<Floats> mask)
    {
        std::array<std::uint8_t, 8> bytes{};
        hn::StoreMaskBits(Floats(), mask, bytes.data());
        return bytes[0] | (floatLanes > 8 ? bytes[1] << 8U : 0U);
    }

    template <std::size_t Count, std::size_t Ways>
    HWY_INLINE std::array<FloatVector, Ways> squaredDistances(const float* columns, int centre) const
    {
        const Floats d;
        std::array<FloatVector, Ways> sums;
        sums.fill(hn::Zero(d));
        for (std::size_t axis = 0; axis < dimensions_; ++axis) {
            const auto value = hn::Set(d, centres_[centre * dimensions_ + axis]);
            for (std::size_t way = 0; way < Ways; ++way) {
                const auto apart = value - hn::Load(d, columns + axis * Count + way * floatLanes);
                sums[way] = hn::MulAdd(apart, apart, sums[way]);
            }
        }
        return sums;
    }

    std::size_t nearestToMiddle()
    {
        const Floats d;
        auto least = hn::Set(d, std::numeric_limits<float>::infinity());
        auto nearest = hn::Zero(d);
        auto indices = hn::Iota(d, 0);
        for (std::size_t j = 0; j < padded_; j += floatLanes) {
            auto sum = hn::Zero(d);
            for (std::size_t axis = 0; axis < dimensions_; ++axis) {
                const auto apart = hn::LoadU(d, &byAxis_[axis * padded_ + j]) - hn::Set(d, middle_[axis]);
                sum = hn::MulAdd(apart, apart, sum);
            }
            hn::StoreU(sum, d, &toMiddle_[j]);
            nearest = hn::IfThenElse(sum < least, indices, nearest);
            least = hn::Min(least, sum);
            indices += hn::Set(d, floatLanes);
        }
        const auto winners = hn::IfThenElseZero(least == hn::MinOfLanes(d, least), nearest);
        return static_cast<std::size_t>(hn::GetLane(hn::MaxOfLanes(d, winners)));
    }

    const float* centres_;
    Dimensions dimensions_;
    std::size_t count_;
    std::size_t padded_;
    std::vector<float> byAxis_; ///< Padded to whole vectors with copies of the last centre.
    std::vector<float> toMiddle_;
    std::vector<float> halfWidth_;
    std::vector<float> middle_;
    std::vector<int> candidates_;
};

} // namespace swarmseg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
