#include "core/engine/image/class_map.h"

#include <algorithm>
#include <numeric>

namespace swarmseg {

ClassMap::ClassMap(Pieces pieces, std::vector<Color> colors)
    : pieces_(std::move(pieces)), classOfPiece_(colors.size() + 1), colors_(std::move(colors))
{
    std::ranges::iota(classOfPiece_, 0);
}

ClassMap ClassMap::blank(int width, int height)
{
    const auto canvas = std::make_shared<LabelMap>(width, height);
    std::ranges::fill(canvas->pixels(), 1);
    return ClassMap(canvas, {Color()}).regrouped(std::array<ClassId, 2>(), {});
}

ClassMap ClassMap::regrouped(std::span<const ClassId> newClasses, std::vector<Color> colors) const
{
    ClassMap result = recolored(std::move(colors));
    for (std::vector<ClassId>* table : {&result.classOfPiece_, &result.classOfPaint_}) {
        std::ranges::transform(*table, table->begin(), [&](ClassId id) { return newClasses[id]; });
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

ClassMap ClassMap::withPaint(PaintLayer paint, std::vector<ClassId> classOfPaint) const
{
    ClassMap result = *this;
    result.paint_ = std::move(paint);
    result.classOfPaint_ = std::move(classOfPaint);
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
    const auto isLeftOut = [&](const PaintLayer::Span& span) { return classOf(span) == 0; };
    for (int y = 0; y < paint_.height(); ++y) {
        if (std::ranges::any_of(paint_.row(y), isLeftOut)) {
            return true;
        }
    }
    return std::ranges::count(classOfPiece_, 0) > 1;
}

std::optional<Interval> ClassMap::rowsRepaintedSince(const ClassMap& earlier) const
{
    return withPaint(earlier.paint_) == earlier ? std::optional(paint_.rowsDifferingFrom(earlier.paint_))
                                                : std::nullopt;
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

void ClassMap::readRow(int y, std::span<ClassId> classes, int left) const
{
    const int right = left + static_cast<int>(classes.size());
    std::visit(
        [&](const auto& pieces) {
            const auto* row = pieces->row(y / step_);
            const auto pieceAt = [row, step = step_](int x) { return row[step == 1 ? x : x / step]; };
            if (step_ == 1 && !regrouped_) {
                std::copy(row + left, row + right, classes.begin());
            } else {
                for (int x = left; x < right; ++x) {
                    classes[x - left] = classOfPiece_[pieceAt(x)];
                }
            }
            for (const PaintLayer::Span& span : paint_.row(y)) {
                const ClassId id = classOf(span);
                for (int x = std::max(span.begin, left); x < std::min(span.end, right); ++x) {
                    classes[x - left] = pieceAt(x) != 0 ? id : 0;
                }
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
            for (const PaintLayer::Span& span : paint_.row(y)) {
                const ClassId id = classOf(span);
                for (auto x = std::ranges::lower_bound(xs, span.begin); x != xs.end() && *x < span.end; ++x) {
                    classes[x - xs.begin()] = row[step_ == 1 ? *x : *x / step_] != 0 ? id : 0;
                }
            }
        },
        pieces_);
}

} // namespace swarmseg
