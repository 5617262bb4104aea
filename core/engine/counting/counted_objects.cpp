#include "core/engine/counting/counted_objects.h"

namespace swarmseg {

CountedObjects::CountedObjects(std::shared_ptr<const MeasuredObjects> objects, CountPlan countPlan,
                               std::span<const CountMark> marks)
    : all(std::move(objects)), plan(std::move(countPlan)), numberOfShape(all->shapes.size())
{
    Eigen::ArrayX<bool> counts = Eigen::ArrayX<bool>::Constant(all->values.rows(), true);
    for (const CountMark& mark : marks) {
        const auto shape = all->index.at(mark.path.front().x, mark.path.front().y);
        if (mark.kind == CountMark::Kind::Delete && shape && std::exchange(counts[*shape], false)) {
            ++deleted;
        }
    }
    for (const auto& [name, range] : plan.limits) {
        if (const auto column = all->columnNamed(name); column && counts.size() > 0) {
            // An object of exactly 2 µm must not fall out of "..2" by the rounding of its scale.
            constexpr double slack = 1e-9;
            const auto values = all->values.col(*column);
            counts = counts && values + slack * values.abs() >= range.low &&
                     values - slack * values.abs() <= range.high;
        }
    }
    for (std::uint32_t shape = 0; shape < numberOfShape.size(); ++shape) {
        if (counts[shape]) {
            shapeOfNumber.push_back(shape);
            numberOfShape[shape] = static_cast<std::uint32_t>(count());
        }
    }
}

std::uint32_t CountedObjects::numberAt(int x, int y) const
{
    const auto shape = all->index.at(x, y);
    return shape ? numberOfShape[*shape] : 0;
}

void CountedObjects::readRow(int y, std::span<std::uint32_t> numbers) const
{
    std::ranges::fill(numbers, 0);
    for (const ShapeIndex::Span& span : all->index.row(y)) {
        std::ranges::fill(numbers.first(span.end).subspan(span.begin), numberOfShape[span.shape]);
    }
}

std::vector<std::string> CountedObjects::idleLimits() const
{
    return {std::from_range,
            plan.limits | std::views::keys |
                std::views::filter([&](const std::string& name) { return !all->columnNamed(name); })};
}

} // namespace swarmseg
