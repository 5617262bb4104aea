#include "core/engine/kernels/network_kernels.h"

#include <array>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/engine/kernels/network_kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace swarmseg::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Entries = hn::CappedTag<float, matrixWidthStep / 2>;
using EntryVector = hn::Vec<Entries>;

constexpr int entryLanes = hn::MaxLanes(Entries());

/// The sums of a few rows and two vectors stay in registers.
template <int Rows>
HWY_INLINE void multiplyRows(const StridedMatrix& left, int firstRow, const float* right,
                             std::ptrdiff_t width, float floor, float* product)
{
    const Entries tag;
    const std::ptrdiff_t rowStep = left.rowStep;
    for (int column = 0; column < width; column += 2 * entryLanes) {
        std::array<std::array<EntryVector, 2>, Rows> sums;
        sums.fill({hn::Zero(tag), hn::Zero(tag)});
        const float* factors = left.data + firstRow * rowStep;
        for (int inner = 0; inner < left.columns; ++inner, factors += left.columnStep) {
            const EntryVector first = hn::LoadU(tag, right + inner * width + column);
            const EntryVector second = hn::LoadU(tag, right + inner * width + column + entryLanes);
            for (int row = 0; row < Rows; ++row) {
                const EntryVector factor = hn::Set(tag, factors[row * rowStep]);
                sums[row] = {hn::MulAdd(factor, first, sums[row][0]),
                             hn::MulAdd(factor, second, sums[row][1])};
            }
        }
        for (int row = 0; row < Rows; ++row) {
            float* entries = product + (firstRow + row) * width + column;
            hn::StoreU(hn::Max(sums[row][0], hn::Set(tag, floor)), tag, entries);
            hn::StoreU(hn::Max(sums[row][1], hn::Set(tag, floor)), tag, entries + entryLanes);
        }
    }
}

void multiplyMatrices(const StridedMatrix left, const float* right, int width, float floor, float* product)
{
    int row = 0;
    for (; row + 4 <= left.rows; row += 4) {
        multiplyRows<4>(left, row, right, width, floor, product);
    }
    if (left.rows - row == 3) {
        multiplyRows<3>(left, row, right, width, floor, product);
    } else if (left.rows - row == 2) {
        multiplyRows<2>(left, row, right, width, floor, product);
    } else if (left.rows - row == 1) {
        multiplyRows<1>(left, row, right, width, floor, product);
    }
}

void rankColumns(std::span<const float> scores, std::span<const float> biases, float leadScale,
                 std::span<std::uint8_t> winners, std::span<std::uint8_t> leads)
{
    const Entries tag;
    const hn::Rebind<std::uint8_t, Entries> bytes;
    for (std::size_t column = 0; column < winners.size(); column += entryLanes) {
        EntryVector best = hn::Set(tag, std::numeric_limits<float>::lowest());
        EntryVector next = best;
        EntryVector winner = hn::Set(tag, 1.0F);
        for (std::size_t row = 0; row < biases.size(); ++row) {
            const EntryVector score =
                hn::Add(hn::LoadU(tag, &scores[row * winners.size() + column]), hn::Set(tag, biases[row]));
            winner = hn::IfThenElse(hn::Gt(score, best), hn::Set(tag, static_cast<float>(row + 1)), winner);
            next = hn::Max(next, hn::Min(score, best));
            best = hn::Max(score, best);
        }
        const EntryVector lead =
            hn::Min(hn::Mul(hn::Sub(best, next), hn::Set(tag, leadScale)), hn::Set(tag, 255.0F));
        hn::StoreU(hn::DemoteTo(bytes, hn::NearestInt(winner)), bytes, &winners[column]);
        hn::StoreU(hn::DemoteTo(bytes, hn::NearestInt(lead)), bytes, &leads[column]);
    }
}

} // namespace
} // namespace swarmseg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace swarmseg {

HWY_EXPORT(multiplyMatrices);
HWY_EXPORT(rankColumns);

void multiply(const StridedMatrix& left, std::span<const float> right, int width, Activation activation,
              std::span<float> product)
{
    const float floor = activation == Activation::Relu ? 0 : std::numeric_limits<float>::lowest();
    HWY_DYNAMIC_DISPATCH(multiplyMatrices)(left, right.data(), width, floor, product.data());
}

void rankScores(std::span<const float> scores, std::span<const float> biases, float leadScale,
                std::span<std::uint8_t> winners, std::span<std::uint8_t> leads)
{
    HWY_DYNAMIC_DISPATCH(rankColumns)(scores, biases, leadScale, winners, leads);
}

} // namespace swarmseg
#endif
