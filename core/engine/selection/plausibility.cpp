#include "core/engine/selection/plausibility.h"

#include <opencv2/imgproc.hpp>

namespace swarmseg {
namespace {

/// A border counts as this much longer, in reference pixels, so that a very short one proves little.
constexpr float addedLength = 10;

float ofBorders(const PerPiece& taken, const PieceGraph& graph, const PieceEvidence& evidence)
{
    const float added = addedLength * graph.unit;
    // Where the picture ends there is no border, or taking all of it would look best.
    const float alongFrame = weights::frameAsBorder * (taken * graph.frameLength).sum();
    float outline = added + alongFrame;
    float newLength = outline; // Not along what is settled.
    float height = 0;
    float hold = added / weights::usualHold + alongFrame;
    for (const PieceGraph::Border& border : graph.borders) {
        if (taken[border.first] != taken[border.second]) {
            const float isNew = evidence.open[border.first] * evidence.open[border.second];
            outline += border.length;
            newLength += isNew * border.length;
            height += isNew * border.length * border.height;
            hold += isNew * border.hold;
        }
    }
    const weights::Situation& situation = evidence.situation;
    return situation.highBorder * height / newLength - situation.weakBorder * std::log(hold / newLength) -
           situation.compactness * std::log(outline / std::sqrt((taken * graph.area).sum()));
}

/// The box around the centroids.
cv::Rect2f extentOf(const PerPiece& taken, const PieceGraph& graph)
{
    constexpr float beyond = 1e9F;
    return {cv::Point2f((taken > 0).select(graph.x, beyond).minCoeff(),
                        (taken > 0).select(graph.y, beyond).minCoeff()),
            cv::Point2f((taken * graph.x).maxCoeff(), (taken * graph.y).maxCoeff())};
}

float ofFillingLoop(const PerPiece& taken, const PieceGraph& graph, const Request& request)
{
    const cv::Rect2f loop = rectOf(request.marked.box());
    const cv::Rect2f extent = extentOf(taken, graph);
    const float margin = weights::loopMargin * graph.unit;
    float score = 0;
    for (const float gap :
         {(extent.x - loop.x - margin) / loop.width, (loop.br().x - extent.br().x - margin) / loop.width,
          (extent.y - loop.y - margin) / loop.height, (loop.br().y - extent.br().y - margin) / loop.height}) {
        score -= gap > 0 ? weights::gapInLoop * gap : -weights::crowdedLoop * gap;
    }
    return score;
}

/// Compares how deep the mark lies in the pieces with how deep anything does, on a coarse copy.
float ofCentredMark(const PerPiece& taken, const PieceGraph& graph, const Request& request,
                    const PieceEvidence& evidence)
{
    const auto step = static_cast<int>(std::lround(3 * graph.unit));
    const cv::Rect extent =
        padded(extentOf(taken, graph), 4 * step) & cv::Rect(0, 0, graph.width(), graph.height());
    cv::Mat1b inside(extent.height / step + 2, extent.width / step + 2, std::uint8_t{0});
    for (int row = 1; row < inside.rows - 1; ++row) {
        const std::uint16_t* pieces =
            graph.map.row(extent.y + (row - 1) * step + step / 2) + extent.x + step / 2;
        for (int column = 1; column < inside.cols - 1; ++column, pieces += step) {
            inside(row, column) = taken[*pieces] > 0 ? 1 : 0;
        }
    }
    cv::Mat1f depths;
    cv::distanceTransform(inside, depths, cv::DIST_L2, 3);
    double deepest = 0;
    cv::minMaxLoc(depths, nullptr, &deepest);
    float own = 0;
    for (const cv::Point point : evidence.points) {
        if (extent.contains(point)) {
            own = std::max(own, depths((point.y - extent.y) / step + 1, (point.x - extent.x) / step + 1));
        }
    }
    const float centred =
        evidence.situation.centredMark * std::log((own + 1) / static_cast<float>(deepest + 1));
    const float filled = (own + 1) / (evidence.clearance / static_cast<float>(step) + 1);
    return centred + (request.mends() ? weights::filledClearance * std::log(std::min(filled, 1.0F)) : 0);
}

} // namespace

float plausibilityOf(const PerPiece& taken, const PieceGraph& graph, const Request& request,
                     const PieceEvidence& evidence)
{
    if ((taken == 0).all()) {
        return -1000;
    }
    float score = ofBorders(taken, graph, evidence);
    if (request.isLoop()) {
        score += ofFillingLoop(taken, graph, request);
    } else if (evidence.situation.centredMark > 0) {
        score += ofCentredMark(taken, graph, request, evidence);
    }
    return score;
}

} // namespace swarmseg
