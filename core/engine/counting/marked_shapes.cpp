#include "core/engine/counting/marked_shapes.h"

#include "core/engine/image/mask_shapes.h"
#include "core/engine/image/shape_index.h"

namespace swarmseg {
namespace {

/// The pixels under the line go to the piece next to them.
std::vector<Mask> piecesAround(const Mask& line, const Mask& object)
{
    const Shapes apart = componentsOf(runsOf(object - line), Connectivity::Corners);
    if (apart.size() < 2) {
        return {object};
    }
    std::vector<Mask> pieces(std::from_range,
                             apart.all() | std::views::transform([](Shape piece) { return maskOf(piece); }));
    Mask rest = object & line;
    for (std::int64_t before = 0; rest.size() != before;) {
        before = rest.size();
        for (Mask& piece : pieces) {
            const Mask gained = dilated(piece & dilated(rest, 2), 2) & rest;
            piece = piece | gained;
            rest = rest - gained;
        }
    }
    pieces.front() = pieces.front() | rest;
    return pieces;
}

std::vector<Mask> reshaped(const std::vector<Mask>& objects, CountMark::Kind kind, const Mask& line)
{
    std::vector<Mask> result;
    Mask joined;
    for (const Mask& object : objects) {
        if ((object & line).empty()) {
            result.push_back(object);
        } else if (kind == CountMark::Kind::Join) {
            joined = joined | object;
        } else {
            result.append_range(piecesAround(line, object));
        }
    }
    if (!joined.empty()) {
        result.push_back(joined);
    }
    return result;
}

} // namespace

Shapes withMarks(const Shapes& shapes, std::span<const CountMark> marks)
{
    const auto reshapes = [](const CountMark& mark) { return mark.kind != CountMark::Kind::Delete; };
    if (std::ranges::none_of(marks, reshapes)) {
        return shapes;
    }
    const ShapeIndex index(shapes);
    std::vector<bool> isEdited(shapes.size());
    std::vector<Mask> edited;
    for (const CountMark& mark : marks | std::views::filter(reshapes)) {
        // Pixels would still touch at their corners across a thinner line.
        const Mask line(withStroke({}, {mark.path, mark.kind == CountMark::Kind::Split ? 2 : 1, 1}));
        for (const PixelRun run : runsOf(line)) {
            for (const ShapeIndex::Span& span : index.along(run)) {
                if (!isEdited[span.shape]) {
                    isEdited[span.shape] = true;
                    edited.push_back(maskOf(shapes[span.shape]));
                }
            }
        }
        edited = reshaped(edited, mark.kind, line);
    }

    Shapes all;
    for (std::size_t shape = 0; shape < shapes.size(); ++shape) {
        if (!isEdited[shape]) {
            all.add(shapes[shape]);
        }
    }
    for (const Mask& object : edited) {
        all.add(runsOf(object));
    }
    return all.inReadingOrder();
}

} // namespace swarmseg
