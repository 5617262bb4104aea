#include "core/engine/selection/piece_evidence.h"

#include "core/engine/image/mask_shapes.h"
#include "core/engine/selection/color_model.h"

#include <opencv2/imgproc.hpp>
#include <tbb/parallel_invoke.h>

#include <limits>

namespace swarmseg {
namespace {

const weights::Situation& situationOf(const Request& request)
{
    if (request.isLoop()) {
        return weights::loop;
    }
    if (request.mends()) {
        return weights::mending;
    }
    return request.kind == Request::Kind::Stroke && !request.rivals.empty() ? weights::strokesOnBothSides
                                                                            : weights::opening;
}

PerPiece distancesTo(const std::vector<cv::Point>& points, const PieceGraph& graph)
{
    PerPiece squared = PerPiece::Constant(graph.size(), std::numeric_limits<float>::max());
    for (const cv::Point2f point : points) {
        squared = squared.min((graph.x - point.x).square() + (graph.y - point.y).square());
    }
    return squared.sqrt();
}

/// The mean distance from the points to what is settled, or to the edge of the picture.
float clearanceOf(const std::vector<cv::Point>& points, const Mask& settled, const PieceGraph& graph)
{
    float sum = 0;
    for (const auto [x, y] : points) {
        sum +=
            distanceTo(settled, x, y,
                       static_cast<float>(std::min({x + 1, y + 1, graph.width() - x, graph.height() - y})));
    }
    return sum / static_cast<float>(points.size());
}

/// The piece that lies deep in a selection, and far from a mark on it. It stands for a selection that no
/// click has made.
int heartOf(const Mask& backdrop, const PerPiece& fromMark, const PieceGraph& graph)
{
    const Mask selection = Mask(Box{0, 0, graph.width(), graph.height()}) - backdrop;
    cv::Mat1f depths;
    cv::distanceTransform(pixelsOf(selection, padded({0, 0, graph.width(), graph.height()}, 1)), depths,
                          cv::DIST_L2, 3);
    int heart = 0;
    PerPiece::NullaryExpr(graph.size(), [&](Eigen::Index piece) {
        return std::min(depths(static_cast<int>(graph.y[piece]) + 1, static_cast<int>(graph.x[piece]) + 1),
                        fromMark[piece] / 2);
    }).maxCoeff(&heart);
    return heart;
}

/// For `PieceGraph::distancesFrom`.
PerPiece startAt(const PerPiece& sources)
{
    return PieceGraph::unreached * (1 - sources);
}

/// The edge of the picture is likely backdrop, so it is a weak source for that.
PerPiece withFrame(const PerPiece& start, const PieceGraph& graph, float distance)
{
    return (graph.frameLength > 0).select(start.min(distance), start);
}

PerPiece logRatio(const PerPiece& far, const PerPiece& near)
{
    return ((far + weights::nearEnough) / (near + weights::nearEnough)).log();
}

PerPiece capped(const PerPiece& ratios)
{
    return ratios.max(-weights::nearnessCap).min(weights::nearnessCap);
}

} // namespace

PieceEvidence::PieceEvidence(const PieceGraph& graph, const Request& request)
    : situation(situationOf(request)),
      settled(graph.sharesIn(request.settled)),
      seeds((graph.sharesIn(request.isLoop() ? request.allies & request.marked : request.marked) > 0)
                .cast<float>()),
      rivals((graph.sharesIn(request.rivals) > 0 && seeds == 0).cast<float>()),
      barred(graph.sharesIn(request.barred) * (1 - seeds)),
      occupied((graph.sharesIn(request.occupied) > 0.5F && seeds == 0).cast<float>()),
      open(((settled < 0.5F || seeds > 0) && occupied == 0 && graph.area > 0).cast<float>()),
      gainOfDisc(PerPiece::Zero(graph.size()))
{
    request.isLoop() ? weighLoop(graph, request) : weighPoints(graph, request);
    gain += situation.nearness * capped(nearness) + situation.bias;
}

PerPiece PieceEvidence::distancesFromOtherSide(const PieceGraph& graph, const Request& request) const
{
    PerPiece start = startAt((rivals > 0 || barred > weights::barredShare).cast<float>());
    if (request.keeps) {
        start = withFrame(start, graph, situation.frameDistance);
    } else if (request.rivals.empty()) {
        start[heartOf(request.settled, distancesTo(points, graph), graph)] = 0;
    }
    return graph.distancesFrom(start, weights::crossingPicture / (scale * graph.unit));
}

void PieceEvidence::weighLoop(const PieceGraph& graph, const Request& request)
{
    const cv::Rect2f box = rectOf(request.marked.box());
    scale = std::sqrt(box.area() / weights::referencePixels) / graph.unit;
    const PerPiece fromOutside = distancesFromOtherSide(graph, request);
    const PerPiece inside = (barred <= weights::barredShare).select(graph.area, 0);
    nearness = logRatio(fromOutside,
                        PerPiece::Constant(graph.size(), (inside * fromOutside).sum() / (inside.sum() + 1)));
    // 1 on the ellipse that fits the box.
    const PerPiece offCentre =
        ((2 * (graph.x - box.x) / box.width - 1).square() + (2 * (graph.y - box.y) / box.height - 1).square())
            .sqrt();
    gain = weights::middleOfLoop * (1 - offCentre);
}

void PieceEvidence::weighPoints(const PieceGraph& graph, const Request& request)
{
    const bool isStroke = request.kind == Request::Kind::Stroke;
    points = pointsAmong(request.marked, 100);
    float radius = weights::openingRadius;
    scale = std::sqrt(static_cast<float>(graph.map.pixels().size()) / weights::referencePixels) / graph.unit;
    if (request.mends()) {
        clearance = clearanceOf(points, request.settled, graph) * (isStroke ? weights::strokeClearance : 1);
        radius = clearance / graph.unit + weights::addedRadius;
        scale = std::pow((clearance / graph.unit + weights::addedClearance) / weights::wholeClearance,
                         weights::scaleExponent);
    }
    const float costOfPixel = weights::crossingPicture / (scale * graph.unit);
    PerPiece fromOtherSide;
    PerPiece fromMark;

    tbb::parallel_invoke([&] { fromOtherSide = distancesFromOtherSide(graph, request); },
                         [&] { fromMark = graph.distancesFrom(startAt(seeds), costOfPixel); });
    nearness = logRatio(fromOtherSide, fromMark);

    const PerPiece inRadii = distancesTo(points, graph) / (radius * graph.unit);
    gainOfDisc =
        situation.disc / (1 + (situation.discSharpness * (inRadii - situation.discRadius)).min(30).exp());
    gain = gainOfDisc - situation.distance * (1 + inRadii).log();
    if (request.mends()) {
        const PerPiece allies = startAt((graph.sharesIn(request.allies) > 0).cast<float>());
        const PerPiece fromAllies = graph.distancesFrom(
            request.keeps ? allies : withFrame(allies, graph, situation.frameDistance), costOfPixel);
        const weights::Side& side = request.keeps ? weights::keeping : weights::removing;
        gain +=
            weights::nearnessOfAllies * capped(logRatio(fromOtherSide, fromAllies.min(fromMark))) +
            side.bias +
            side.settledColor * ColorModel(graph, settled, 1 - settled, weights::settledColors).ofPieces();
    }
}

} // namespace swarmseg
