#include "core/engine/metrics/fidelity.h"

#include "core/engine/base/errors.h"
#include "core/engine/kernels/similarity_sums.h"

#include <cmath>
#include <tbb/blocked_range.h>
#include <tbb/parallel_reduce.h>

namespace swarmseg {

Fidelity fidelityOf(const Photo& photo, const ClassMap& classes, const std::stop_token& cancel)
{
    constexpr int rowsInTask = 160;
    const SimilaritySums sums = tbb::parallel_deterministic_reduce(
        tbb::blocked_range<int>(0, photo.height(), rowsInTask), SimilaritySums(),
        [&](const tbb::blocked_range<int>& rows, const SimilaritySums& /*none*/) {
            throwIfCancelled(cancel);
            return similaritySums(photo, classes, {rows.begin(), rows.end()});
        },
        [](SimilaritySums left, const SimilaritySums& right) { return left += right; });
    Fidelity fidelity;
    if (sums.squaredError > 0) {
        fidelity.psnr = 10 * std::log10(255.0 * 255 * sums.samples / sums.squaredError);
    }
    if (sums.windows > 0) {
        fidelity.ssim = sums.similarity / sums.windows;
    }
    return fidelity;
}

} // namespace swarmseg
