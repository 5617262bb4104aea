#include "core/workflows/watching/film.h"

#include "core/engine/features/pixel_sample.h"
#include "core/engine/features/summary.h"
#include "core/engine/render/principal_plane.h"
#include "core/formats/images/pictures.h"
#include "core/workflows/comparison/comparison_files.h"
#include "core/workflows/comparison/naming.h"
#include "core/workflows/project/photo_input.h"

#include <numbers>
#include <ranges>

namespace swarmseg {
namespace {

constexpr int cloudSize = 4000;

Centres asRows(std::span<const float> values, Eigen::Index dimensions)
{
    return Centres::Map(values.data(), std::ssize(values) / dimensions, dimensions);
}

int strideOf(const PointSet& points)
{
    return points.size() / cloudSize + 1;
}

Centres someOf(const PointSet& points)
{
    std::vector<float> values;
    for (int index = 0; index < points.size(); index += strideOf(points)) {
        values.append_range(points.point(index));
    }
    return asRows(values, points.dimensions());
}

/// Makes the film of one run.
class FilmMaker {
public:
    FilmMaker(const Input& input, const Contender& contender, std::stop_token cancel)
        : input_(input),
          contender_(contender),
          search_(*contender.run->search()),
          points_(input.pointsFor(search_.settings)),
          summary_(summaryFor(*points_, search_.decidedSettings())),
          plane_(someOf(summary_->points), input.isPhoto() ? Placing::axes : 0),
          cancel_(std::move(cancel))
    {
    }

    Film make(int pictureSide, const std::function<void(double)>& onProgress) const
    {
        SearchRecording recording;
        std::stop_source stop;
        const auto follow = [&](const Progress& progress) {
            if (search_.clustering.stopped && progress.evaluations >= search_.clustering.evaluations()) {
                stop.request_stop();
            }
            onProgress(static_cast<double>(progress.evaluations) /
                       static_cast<double>(search_.clustering.evaluations()));
        };
        const Trace trace =
            searchFor(*points_, search_.decidedSettings(), {cancel_, stop.get_token(), follow, &recording})
                ->clustering.trace;

        Film film{.title = contender_.title,
                  .color = colorOf(contender_.settings),
                  .costName = contender_.indexName().value_or(summary_->finer ? "MSE ≈" : "MSE"),
                  .scented = scattered(someOf(summary_->points)),
                  .meanings = recording.meanings(),
                  .evaluations = static_cast<double>(trace.back().evaluations)};
        addCloud(film);
        for (const Moment& moment : recording.moments()) {
            film.frames.push_back(frameOf(moment));
        }
        addBests(film, trace, pictureSide);
        return film;
    }

private:
    /// On a line, centres would hide each other. So each number has a row of its own, and 0 the middle one.
    QPolygonF placed(const Centres& centres, std::ptrdiff_t number = 0) const
    {
        const double row = std::fmod(0.5 + static_cast<double>(number) * std::numbers::phi, 1);
        const Centres places = centres.rows() > 0 ? plane_.place(centres) : Centres();
        QPolygonF polygon;
        for (const auto place : places.rowwise()) {
            polygon.append({place[0], plane_.isLine() ? row : place[1]});
        }
        return polygon;
    }

    QPolygonF scattered(const Centres& points) const
    {
        QPolygonF polygon;
        for (Eigen::Index row = 0; row < points.rows(); ++row) {
            polygon += placed(points.row(row), row);
        }
        return polygon;
    }

    void addCloud(Film& film) const
    {
        const PhotoInput* photo = input_.asPhoto();
        if (photo == nullptr) {
            film.cloud = film.scented;
            film.cloudColors.assign(film.cloud.size(), neutralGrey);
            return;
        }
        const std::vector<PixelPlace> places = samplePlaces(photo->photo(), cloudSize);
        const auto features = photo->whole().features(input_.featuresFor(search_.settings));
        film.cloud =
            scattered(asRows(features->describe(photo->photo(), places), summary_->points.dimensions()));
        film.cloudColors = colorsAt(photo->photo(), places);
    }

    Film::Frame frameOf(const Moment& moment) const
    {
        const PointSet& points = summary_->points;
        const double radius = std::sqrt(points.scatter() / points.totalWeight());
        Film::Frame frame{
            static_cast<double>(moment.evaluations),
            {},
            moment.diversity.transform([&](double distance) { return 100 * distance / radius; }),
            {},
            {std::from_range, moment.scents | std::views::stride(strideOf(points))}};
        for (const auto& [id, centres] : moment.members) {
            frame.agents[id] = placed(centres, id);
        }
        for (const auto& [number, highlight] : std::views::enumerate(moment.highlights)) {
            frame.signs.push_back(
                {highlight.kind, placed(highlight.centres, number), placed(highlight.target, number)});
        }
        return frame;
    }

    void addBests(Film& film, Trace trace, int pictureSide) const
    {
        constexpr std::size_t maxPictures = 30;
        std::erase_if(trace, [](const TracePoint& point) { return point.centres.empty(); });
        const double perCost = contender_.indexName() ? 1 : 1 / static_cast<double>(points_->size());
        QImage picture;
        for (const auto& [index, point] : std::views::enumerate(trace)) {
            if (index == 0 || (trace.size() - 1 - index) % (trace.size() / maxPictures + 1) == 0) {
                const ClassMap classes = input_.preview(input_.featuresFor(search_.settings), point.centres);
                picture = toThumbnail(
                    {input_.illustration(),
                     input_.isPhoto() ? classes : classes.recolored(distinctColors(classes.classCount()))},
                    {pictureSide, pictureSide}, cancel_);
            }
            film.bests.push_back({static_cast<double>(point.evaluations), point.cost * perCost,
                                  placed(asRows(point.centres, summary_->points.dimensions())), picture});
        }
    }

    const Input& input_;
    const Contender& contender_;
    const SearchResult& search_;
    std::shared_ptr<const PointSource> points_;
    std::shared_ptr<const Summary> summary_;
    PrincipalPlane plane_;
    std::stop_token cancel_;
};

bool hasSearch(const Contender& contender)
{
    return contender.run && contender.run->search() != nullptr;
}

} // namespace

double Screening::length() const
{
    return std::ranges::fold_left(films | std::views::transform(&Film::evaluations), 1.0, std::ranges::max);
}

double Screening::step(double evaluations, int direction) const
{
    std::optional<double> furthest;
    for (const Film& film : films) {
        const auto times = film.frames | std::views::transform(&Film::Frame::evaluations);
        const auto [earlier, later] = std::ranges::equal_range(times, evaluations);
        if (direction >= 0 && later != times.end()) {
            furthest = std::max(furthest.value_or(0), *later);
        } else if (direction < 0 && earlier != times.begin() && evaluations <= film.evaluations) {
            furthest = std::min(furthest.value_or(evaluations), earlier[-1]);
        }
    }
    return furthest.value_or(direction < 0 ? 0 : length());
}

bool hasSearches(const Comparison& comparison)
{
    return std::ranges::any_of(comparison.contenders, hasSearch);
}

Screening screeningOf(const Comparison& comparison, const std::stop_token& cancel,
                      const std::function<void(double)>& onProgress)
{
    const auto count = static_cast<double>(std::ranges::count_if(comparison.contenders, hasSearch));
    const int pictureSide = std::max(360, static_cast<int>(800 / std::sqrt(std::max(1.0, count))));
    Screening screening{{}, conditionsOf(comparison)};
    for (const Contender& contender : comparison.contenders | std::views::filter(hasSearch)) {
        screening.films.push_back(
            FilmMaker(*comparison.input, contender, cancel).make(pictureSide, [&](double share) {
                if (onProgress) {
                    onProgress((static_cast<double>(screening.films.size()) + share) / count);
                }
            }));
        screening.films.back().style = static_cast<int>(screening.films.size()) - 1;
    }
    return screening;
}

CsvWriter diversityCsv(const Screening& screening)
{
    CsvWriter csv;
    csv.text("run").text("evaluations").text("diversity_percent").endRow();
    for (const Film& film : screening.films) {
        for (const Film::Frame& frame : film.frames) {
            if (frame.diversity) {
                csv.text(film.title).number(frame.evaluations).number(frame.diversity).endRow();
            }
        }
    }
    return csv;
}

} // namespace swarmseg
