#include "core/engine/table/table_coordinates.h"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <span>

namespace swarmseg {
namespace {

template <typename Number>
using RowsOf = Eigen::Array<Number, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
using TableRow = Eigen::Array<double, 1, Eigen::Dynamic>;
using TableValues = Eigen::Map<const RowsOf<double>>;

/// Measured from the first row, so that a constant column gives exactly 0.
TableRow meanOffsetOf(const TableValues& values)
{
    TableRow sum = TableRow::Zero(values.cols());
    for (const auto& row : values.rowwise()) { // Row by row, as the values lie.
        sum += row - values.row(0);
    }
    return sum / static_cast<double>(values.rows());
}

double quantileOf(std::vector<double> values, double share)
{
    const auto place =
        values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size() - 1));
    std::ranges::nth_element(values, place);
    return *place;
}

/// Where most of a table lies, which a few huge cells cannot change.
struct Bulk {
    TableRow medians;
    TableRow spreads; ///< The median distance from the median, but at least `detail`.
    double detail;    ///< A small but usual distance of a cell from its median; 0 if none differs from it.
};

Bulk bulkOf(const TableValues& values)
{
    constexpr Eigen::Index sampleRows = 1000;
    const Eigen::Index stride = values.rows() / sampleRows + 1;
    Bulk bulk{TableRow(values.cols()), TableRow(values.cols()), 0};
    std::vector<double> distances;
    for (Eigen::Index column = 0; column < values.cols(); ++column) {
        const Eigen::ArrayXd sample = values(Eigen::seq(0, values.rows() - 1, stride), column);
        bulk.medians[column] = quantileOf({sample.begin(), sample.end()}, 0.5);
        const Eigen::ArrayXd apart = (sample - bulk.medians[column]).abs();
        bulk.spreads[column] = quantileOf({apart.begin(), apart.end()}, 0.5);
        std::ranges::copy_if(std::span(apart.data(), apart.size()), std::back_inserter(distances),
                             [](double each) { return each > 0; });
    }
    bulk.detail = distances.empty() ? 0 : quantileOf(distances, 0.25);
    bulk.spreads = bulk.spreads.max(bulk.detail);
    return bulk;
}

} // namespace

TableCoordinates coordinatesOf(const Table& table)
{
    // Powers of two. Squares of floats, times a million rows, are safe from 2^-60 to 2^45.
    constexpr int usualTop = 7;
    constexpr int highestTop = 45;
    constexpr int lowestDetail = -30;
    constexpr double farFromBulk = 16;

    // A column is centred on its mean, unless huge cells have dragged that away from all the others.
    const TableValues values(table.values.data(), table.rows(), table.dimensions());
    const Bulk bulk = bulkOf(values);
    const TableRow meanOffset = meanOffsetOf(values);
    const Eigen::Array<bool, 1, Eigen::Dynamic> isDragged =
        (values.row(0) - bulk.medians + meanOffset).abs() > farFromBulk * bulk.spreads;
    const TableRow origin = isDragged.select(bulk.medians, values.row(0));
    const TableRow offset = isDragged.select(0, meanOffset);
    const auto centred = (values.rowwise() - origin).rowwise() - offset;

    const double largest = centred.abs().maxCoeff();
    int exponent = largest > 0 ? std::ilogb(largest) - usualTop : 0;
    if (bulk.detail > 0) {
        exponent = std::min(exponent, std::ilogb(bulk.detail) - lowestDetail);
    }
    TableCoordinates result{std::vector<float>(table.values.size()), std::exp2(exponent)};
    Eigen::Map<RowsOf<float>> floats(result.values.data(), values.rows(), values.cols());
    const double top = largest > 0 ? std::log2(largest) - exponent : 0;
    if (top <= highestTop) {
        floats = (centred / result.unit).cast<float>();
        return result;
    }
    // Floats cannot span this. Cells a billion times further out than the rest are drawn in, in their order.
    floats = centred.unaryExpr([&](double value) {
        const double level = std::log2(std::abs(value)) - exponent;
        return static_cast<float>(level <= 0 ? value / result.unit
                                             : std::copysign(std::exp2(level * highestTop / top), value));
    });
    return result;
}

void standardizeColumns(Table& table)
{
    const TableValues values(table.values.data(), table.rows(), table.dimensions());
    const TableRow origin = values.row(0);
    const TableRow offset = meanOffsetOf(values);
    const auto centred = (values.rowwise() - origin).rowwise() - offset;
    const TableRow deviations = centred.square().colwise().mean().sqrt();
    Eigen::Map<RowsOf<double>>(table.values.data(), values.rows(), values.cols()) =
        centred.rowwise() / (deviations > 0).select(deviations, 1).eval();
}

} // namespace swarmseg
