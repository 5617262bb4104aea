#include "core/engine/kernels/assign_points.h"

#include "core/engine/kernels/dimensions.h"

#include <tbb/parallel_for.h>
#include <tbb/parallel_reduce.h>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/engine/kernels/assign_points.cpp"
#include <hwy/foreach_target.h>

#include "core/engine/kernels/nearest_centre-inl.h"

HWY_BEFORE_NAMESPACE();
namespace swarmseg::HWY_NAMESPACE {
namespace {

constexpr std::size_t blockSize = PointSet::blockSize;

template <typename Dimensions>
class MomentSums {
public:
    MomentSums(const PointSet& points, Dimensions dimensions, std::size_t k)
        : points_(points), dimensions_(dimensions), sums_(k * banks() * stride())
    {
    }

    void addBlock(const PointSet::Block& block, int label)
    {
        double* sum = &sums_[label * banks() * stride()];
        for (std::size_t j = 0; j < stride(); ++j) {
            sum[j] += block.moments[j];
        }
    }

    void addPoints(int first, std::span<const int> labels)
    {
        const hn::CappedTag<double, 8> d;
        const hn::Rebind<float, decltype(d)> df;
        const float* row = points_.row(first);
        const double* weights = &points_.weights()[first];
        double* const sums = sums_.data();
        const std::size_t length = stride();
        const std::size_t turns = banks();
        for (std::size_t i = 0; i < labels.size(); ++i, row += length) {
            double* sum = sums + (labels[i] * turns + (i & (turns - 1))) * length;
            const auto weight = hn::Set(d, weights[i]);
            for (std::size_t j = 0; j < length; j += hn::Lanes(d)) {
                const auto values = hn::PromoteTo(d, hn::LoadU(df, row + j));
                hn::StoreU(hn::MulAdd(weight, values, hn::LoadU(d, sum + j)), d, sum + j);
            }
        }
    }

    Moments total() const
    {
        Moments moments(sums_.size() / banks());
        for (std::size_t row = 0; row < sums_.size() / stride(); ++row) {
            double* total = &moments[row / banks() * stride()];
            std::transform(total, total + stride(), &sums_[row * stride()], total, std::plus());
        }
        return moments;
    }

private:
    /// Neighbouring points mostly share a label; taking turns keeps them from waiting on one sum. A long
    /// row takes long enough by itself.
    std::size_t banks() const { return stride() <= 32 ? 4 : 1; }

    std::size_t stride() const { return PointSet::momentCount(static_cast<int>(dimensions_)); }

    const PointSet& points_;
    Dimensions dimensions_;
    std::vector<double> sums_;
};

template <typename Dimensions>
Moments sumBlocksIn(Dimensions dimensions, const PointSet& points, std::span<const float> centres,
                    std::span<int> labels, int begin, int end)
{
    NearestCentre nearest(centres, dimensions);
    MomentSums sums(points, dimensions, centres.size() / dimensions);
    HWY_ALIGN std::array<int, blockSize> blockLabels{};
    for (int index = begin; index < end; ++index) {
        const PointSet::Block block = points.block(index);
        const auto candidates = nearest.candidates(block.lowest, block.highest);
        if (candidates.size() == 1) {
            blockLabels.fill(candidates.front());
            sums.addBlock(block, candidates.front());
        } else {
            nearest.template search<blockSize>(
                block.columns, candidates, [&](std::size_t offset, IntVector indices, FloatVector) HWY_ATTR {
                    hn::Store(indices, Ints(), &blockLabels[offset]);
                });
            sums.addPoints(block.first, std::span(blockLabels).first(block.size));
        }
        if (!labels.empty()) {
            std::copy_n(blockLabels.begin(), block.size, &labels[block.first]);
        }
    }
    return sums.total();
}

Moments sumBlocks(const PointSet& points, std::span<const float> centres, std::span<int> labels, int begin,
                  int end)
{
    return withDimensions(points.dimensions(), [&](auto dimensions) HWY_ATTR {
        return sumBlocksIn(dimensions, points, centres, labels, begin, end);
    });
}

Moments sumLabelled(const PointSet& points, std::span<const int> labels, int k)
{
    MomentSums<std::size_t> sums(points, points.dimensions(), k);
    sums.addPoints(0, labels);
    return sums.total();
}

/// `assignment` is padded to whole blocks.
void assignBlocks(const PointSet& points, std::span<const float> centres, Assignment& assignment, int begin,
                  int end)
{
    NearestCentre<std::size_t> nearest(centres, points.dimensions());
    for (int index = begin; index < end; ++index) {
        const PointSet::Block block = points.block(index);
        nearest.search<blockSize>(block.columns, nearest.candidates(block.lowest, block.highest),
                                  [&](std::size_t offset, IntVector indices, FloatVector squares) HWY_ATTR {
                                      const std::size_t at = block.first + offset;
                                      hn::StoreU(indices, Ints(), &assignment.labels[at]);
                                      hn::StoreU(squares, Floats(), &assignment.squaredDistances[at]);
                                  });
    }
}

} // namespace
} // namespace swarmseg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace swarmseg {
namespace {

HWY_EXPORT(sumBlocks);
HWY_EXPORT(sumLabelled);
HWY_EXPORT(assignBlocks);

using Blocks = tbb::blocked_range<int>;

/// A photo's summary is one task: there it pays more to evaluate several sets of centres at a time. The more
/// axes the points have, the fewer make a task.
Blocks blocksOf(const PointSet& points)
{
    const std::size_t blocksInTask = std::clamp(4096 / PointSet::momentCount(points.dimensions()), 4, 256);
    return {0, points.blockCount(), blocksInTask};
}

} // namespace

Assignment assignPoints(const PointSet& points, std::span<const float> centres)
{
    const std::size_t padded = static_cast<std::size_t>(points.blockCount()) * PointSet::blockSize;
    Assignment assignment{std::vector<int>(padded), std::vector<float>(padded)};
    tbb::parallel_for(blocksOf(points), [&](const Blocks& blocks) {
        HWY_DYNAMIC_DISPATCH(assignBlocks)(points, centres, assignment, blocks.begin(), blocks.end());
    });
    assignment.labels.resize(points.size());
    assignment.squaredDistances.resize(points.size());
    return assignment;
}

Moments momentsByNearest(const PointSet& points, std::span<const float> centres, std::span<int> labels)
{
    const auto sum = [&](const Blocks& blocks, const Moments& /*none*/) {
        return HWY_DYNAMIC_DISPATCH(sumBlocks)(points, centres, labels, blocks.begin(), blocks.end());
    };
    const Blocks all = blocksOf(points);
    if (!all.is_divisible()) {
        return sum(all, {});
    }
    return tbb::parallel_deterministic_reduce(all, Moments(), sum, [](Moments left, const Moments& right) {
        std::ranges::transform(left, right, left.begin(), std::plus());
        return left;
    });
}

Moments momentsByLabel(const PointSet& points, std::span<const int> labels, int k)
{
    return HWY_DYNAMIC_DISPATCH(sumLabelled)(points, labels, k);
}

} // namespace swarmseg
#endif
