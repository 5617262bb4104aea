#include "core/engine/image/class_map.h"

#include <algorithm>
#include <numeric>

namespace swarmseg {

ClassMap::ClassMap(Pieces pieces, std::vector<Color> colors)
    : pieces_(std::move(pieces)), classOfPiece_(colors.size() + 1), colors_(std::move(colors))
{
    std::iota(classOfPiece_.begin(), classOfPiece_.end(), 0);
}

ClassMap ClassMap::regrouped(std::span<const ClassId> newClasses, std::vector<Color> colors) const
{
    ClassMap result = recolored(std::move(colors));
    for (ClassId& id : result.classOfPiece_) {
        id = newClasses[id];
    }
    result.regrouped_ = true;
    return result;
}

ClassMap ClassMap::recolored(std::vector<Color> colors) const
{
    ClassMap result = *this;
    result.colors_ = std::move(colors);
    return result;
}

ClassMap ClassMap::enlarged(int step) const
{
    ClassMap result = *this;
    result.step_ *= step;
    return result;
}

int ClassMap::width() const
{
    return step_ * std::visit([](const auto& pieces) { return pieces->width(); }, pieces_);
}

int ClassMap::height() const
{
    return step_ * std::visit([](const auto& pieces) { return pieces->height(); }, pieces_);
}

bool ClassMap::leavesOut() const
{
    return std::ranges::count(classOfPiece_, 0) > 1;
}

ClassId ClassMap::at(int x, int y) const
{
    ClassId id = 0;
    readAt(y, {&x, 1}, {&id, 1});
    return id;
}

std::vector<ClassId> ClassMap::all() const
{
    const std::size_t length = width();
    std::vector<ClassId> classes(length * height());
    for (int y = 0; y < height(); ++y) {
        readRow(y, std::span(classes).subspan(y * length, length));
    }
    return classes;
}

void ClassMap::readRow(int y, std::span<ClassId> classes) const
{
    std::visit(
        [&](const auto& pieces) {
            const auto* row = pieces->row(y / step_);
            if (step_ == 1 && !regrouped_) {
                std::copy_n(row, classes.size(), classes.begin());
                return;
            }
            for (std::size_t x = 0; x < classes.size(); ++x) {
                classes[x] = classOfPiece_[row[step_ == 1 ? x : x / step_]];
            }
        },
        pieces_);
}

void ClassMap::readAt(int y, std::span<const int> xs, std::span<ClassId> classes) const
{
    std::visit(
        [&](const auto& pieces) {
            const auto* row = pieces->row(y / step_);
            if (step_ == 1) {
                std::ranges::transform(xs, classes.begin(), [&](int x) { return classOfPiece_[row[x]]; });
            } else {
                std::ranges::transform(xs, classes.begin(),
                                       [&](int x) { return classOfPiece_[row[x / step_]]; });
            }
        },
        pieces_);
}

} // namespace swarmseg
