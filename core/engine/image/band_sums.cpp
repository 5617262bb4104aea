#include "core/engine/image/band_sums.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <tbb/parallel_reduce.h>
#include <variant>
#include <vector>

namespace swarmseg {
namespace {

/// Neighbours mostly share a label, so several sums take turns, and do not wait for each other.
template <typename Sample>
void addByLabel(const Sample* samples, std::span<const ClassId> labels, Eigen::Ref<Eigen::ArrayXd> banks)
{
    double* const sums = banks.data();
    for (std::size_t x = 0; x < labels.size(); ++x) {
        sums[4 * std::size_t{labels[x]} + x % 4] += static_cast<double>(samples[x]);
    }
}

} // namespace

BandSums bandSumsOf(const Bands& bands, const ClassMap& labels, const AreaMask* within)
{
    const int left = within != nullptr ? within->left : 0;
    const int top = within != nullptr ? within->top : 0;
    const int width = within != nullptr ? within->inside.width() : bands.width();
    const int height = within != nullptr ? within->inside.height() : bands.height();
    const Eigen::Index labelCount = labels.classCount() + 1;
    const std::vector<std::uint8_t> ones(width, 1);

    const auto addRows = [&](const tbb::blocked_range<int>& rows, const BandSums& before) {
        Eigen::ArrayXXd banks = Eigen::ArrayXXd::Zero(4 * labelCount, bands.count() + 1);
        std::vector<ClassId> row(left + width);
        const auto ids = std::span(row).subspan(left);
        for (int y = rows.begin(); y < rows.end(); ++y) {
            labels.readRow(top + y, row);
            if (within != nullptr) {
                std::ranges::transform(ids, std::span(within->inside.row(y), ids.size()), ids.begin(),
                                       [](ClassId id, int inside) { return inside != 0 ? id : ClassId{0}; });
            }
            for (int band = 0; band < bands.count(); ++band) {
                std::visit(
                    [&](const auto& plane) { addByLabel(plane.row(top + y) + left, ids, banks.col(band)); },
                    bands.planes[band]);
            }
            addByLabel(ones.data(), ids, banks.col(bands.count()));
        }
        return BandSums(
            before + banks.reshaped(4, banks.size() / 4).colwise().sum().reshaped(labelCount, banks.cols()));
    };
    constexpr int rowsInTask = 256;
    return tbb::parallel_deterministic_reduce(
        tbb::blocked_range(0, height, rowsInTask), BandSums(BandSums::Zero(labelCount, bands.count() + 1)),
        addRows, [](const BandSums& first, const BandSums& second) { return BandSums(first + second); });
}

} // namespace swarmseg
