#include "core/engine/counting/measured_objects.h"

#include "core/engine/base/errors.h"
#include "core/engine/base/numbers.h"
#include "core/engine/counting/geometry.h"
#include "core/engine/counting/separator.h"

#include <numeric>
#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>

namespace swarmseg {
namespace {

enum class Dimension { Length, Area, Pixels, None };

struct GeometryColumn {
    const char* name;
    const char* caption;
    Dimension dimension;
    double Geometry::* value;
};

constexpr std::array<GeometryColumn, 17> geometryColumns{{
    {"area", "Area", Dimension::Area, &Geometry::area},
    {"perimeter", "Perimeter", Dimension::Length, &Geometry::perimeter},
    {"diameter", "Diameter", Dimension::Length, &Geometry::diameter},
    {"feret", "Feret", Dimension::Length, &Geometry::feret},
    {"min_feret", "Min. Feret", Dimension::Length, &Geometry::minFeret},
    {"major_axis", "Major axis", Dimension::Length, &Geometry::majorAxis},
    {"minor_axis", "Minor axis", Dimension::Length, &Geometry::minorAxis},
    {"circularity", "Circularity", Dimension::None, &Geometry::circularity},
    {"roundness", "Roundness", Dimension::None, &Geometry::roundness},
    {"solidity", "Solidity", Dimension::None, &Geometry::solidity},
    {"pixels", "Pixels", Dimension::None, &Geometry::pixels},
    {"x", "x", Dimension::Pixels, &Geometry::x},
    {"y", "y", Dimension::Pixels, &Geometry::y},
    {"left", "Left", Dimension::Pixels, &Geometry::left},
    {"top", "Top", Dimension::Pixels, &Geometry::top},
    {"width", "Width", Dimension::Pixels, &Geometry::width},
    {"height", "Height", Dimension::Pixels, &Geometry::height},
}};

constexpr Eigen::Index xColumn =
    std::ranges::find(geometryColumns, &Geometry::x, &GeometryColumn::value) - geometryColumns.begin();

std::vector<ObjectColumn> columnsFor(const Specimen& specimen, const std::string& unit)
{
    std::vector<ObjectColumn> columns;
    const std::array<std::string, 4> units{unit, unit + "²", "px", ""};
    std::ranges::transform(geometryColumns, std::back_inserter(columns), [&](const GeometryColumn& column) {
        return ObjectColumn{column.name, column.caption, units[std::to_underlying(column.dimension)]};
    });
    columns.push_back({"on_edge", "On edge", ""});
    const auto addUnique = [&](ObjectColumn column, int number) {
        if (std::ranges::contains(columns, column.name, &ObjectColumn::name)) {
            column.name += "_" + std::to_string(number);
        }
        columns.push_back(std::move(column));
    };
    const MappedBands* mapped = specimen.photo->bands();
    for (int band = 0; band < (mapped != nullptr ? mapped->bands->count() : 3); ++band) {
        const std::string name =
            mapped != nullptr ? mapped->bands->nameOf(band) : std::array{"Red", "Green", "Blue"}[band];
        addUnique({"mean_" + name, "Mean " + name, ""}, band + 1);
    }
    for (const auto& [id, name] : specimen.classes) {
        addUnique({"percent_" + name, name, "%"}, id);
    }
    return columns;
}

/// Each of these writes its values from `out` on, and returns their end.
double* putMeans(Shape shape, const Photo& photo, double* out)
{
    const auto pixels = static_cast<double>(areaOf(shape));
    if (photo.bands() == nullptr) {
        std::array<std::int64_t, 3> sums{};
        for (const PixelRun run : shape) {
            for (const Color color : std::span(photo.colors().row(run.y) + run.begin, run.length())) {
                sums = {sums[0] + color[0], sums[1] + color[1], sums[2] + color[2]};
            }
        }
        return std::ranges::transform(sums, out,
                                      [&](std::int64_t sum) { return static_cast<double>(sum) / pixels; })
            .out;
    }
    const auto sumIn = [&](const auto& plane) {
        return std::ranges::fold_left(shape, 0.0, [&](double sum, PixelRun run) {
            return std::accumulate(plane.row(run.y) + run.begin, plane.row(run.y) + run.end, sum);
        });
    };
    return std::ranges::transform(
               photo.bands()->bands->planes, out,
               [&](const Bands::Plane& plane) { return std::visit(sumIn, plane) / pixels; })
        .out;
}

/// Counts the classes within the filled outlines of objects.
class ClassShares {
public:
    explicit ClassShares(const Specimen& specimen)
        : specimen_(specimen), row_(specimen.photo->width()), sizes_(specimen.labels.classCount() + 1)
    {
    }

    void put(Shape shape, double* out)
    {
        const std::vector<PixelRun> filled = withHolesFilled(shape, [](Shape /*hole*/) { return true; });
        for (const PixelRun run : filled) {
            const std::span classes = std::span(row_).first(run.length());
            specimen_.labels.readRow(run.y, classes, run.begin);
            for (const ClassId id : classes) {
                ++sizes_[id];
            }
        }
        const auto pixels =
            static_cast<double>(std::max<std::int64_t>(1, areaOf(filled) - std::exchange(sizes_[0], 0)));
        for (const ClassId id : specimen_.classes | std::views::keys) {
            *out++ = 100 * static_cast<double>(std::exchange(sizes_[id], 0)) / pixels;
        }
    }

private:
    const Specimen& specimen_;
    std::vector<ClassId> row_;
    std::vector<std::int64_t> sizes_;
};

bool liesIn(const AreaMask& area, const Eigen::Vector2d& place)
{
    const int x = static_cast<int>(place.x()) - area.left;
    const int y = static_cast<int>(place.y()) - area.top;
    return x >= 0 && y >= 0 && x < area.inside.width() && y < area.inside.height() &&
           area.inside.row(y)[x] != 0;
}

} // namespace

MeasuredObjects::MeasuredObjects(Shapes found, const Specimen& specimen, const std::stop_token& cancel)
    : shapes(std::move(found)),
      unit(specimen.scale ? specimen.scale->unit : "px"),
      columns(columnsFor(specimen, unit)),
      values(shapes.size(), columns.size())
{
    const double side = specimen.scale ? 1 / specimen.scale->pixelsPerUnit : 1;
    const PixelSize pixel{side * std::sqrt(specimen.pixelAspect), side / std::sqrt(specimen.pixelAspect)};
    const auto measure = [&](const tbb::blocked_range<Eigen::Index>& objects) {
        ClassShares shares(specimen);
        for (Eigen::Index object = objects.begin(); object < objects.end(); ++object) {
            throwIfCancelled(cancel);
            const Shape shape = shapes[object];
            const Geometry geometry = geometryOf(shape, pixel);
            double* out =
                std::ranges::transform(geometryColumns, &values(object, 0),
                                       [&](const GeometryColumn& column) { return geometry.*column.value; })
                    .out;
            *out++ = isOnEdge(shape, *specimen.photo) ? 1 : 0;
            out = putMeans(shape, *specimen.photo, out);
            if (!specimen.classes.empty()) {
                shares.put(shape, out);
            }
        }
    };
    tbb::parallel_invoke(
        [&] { index = ShapeIndex(shapes); },
        [&] { tbb::parallel_for(tbb::blocked_range<Eigen::Index>(0, values.rows()), measure); });
    for (const AreaMask& area : specimen.areas | std::views::filter(std::not_fn(&AreaMask::excluded))) {
        AreaMembers& members = areas.emplace_back(area.name, std::vector<bool>(shapes.size()));
        for (std::size_t object = 0; object < shapes.size(); ++object) {
            members.holds[object] = liesIn(area, centreOf(object));
        }
    }
}

void rescaleLimits(CountPlan& plan, double factor)
{
    for (const GeometryColumn& column : geometryColumns) {
        if (const auto limit = plan.limits.find(column.name);
            limit != plan.limits.end() && column.dimension <= Dimension::Area) {
            const auto rescaled = [&](double end) {
                const double exact = end * (column.dimension == Dimension::Area ? factor * factor : factor);
                return toNumber(toText(exact, 10)).value_or(exact);
            };
            limit->second = {rescaled(limit->second.low), rescaled(limit->second.high)};
        }
    }
}

std::optional<Eigen::Index> MeasuredObjects::columnNamed(std::string_view name) const
{
    const auto found = std::ranges::find(columns, name, &ObjectColumn::name);
    return found != columns.end() ? std::optional(found - columns.begin()) : std::nullopt;
}

Eigen::Vector2d MeasuredObjects::centreOf(std::size_t object) const
{
    return values.row(static_cast<Eigen::Index>(object)).segment<2>(xColumn);
}

} // namespace swarmseg
