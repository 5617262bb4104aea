#include "core/engine/selection/size_vote.h"

#include "core/engine/image/opencv_view.h"
#include "core/engine/selection/piece_cut.h"

#include <opencv2/imgproc.hpp>
#include <tbb/parallel_for.h>

#include <numeric>

namespace swarmseg {
namespace {

constexpr std::array<double, 4> smallerSizes{0.9, 0.8, 0.7, 0.6};
/// With a shorter side than this, a smaller copy would show too little.
constexpr int minVotingSide = 64;

/// Those pixels of the new size of which more than `minShare` lies in the mask.
Mask resized(const Mask& mask, cv::Size from, cv::Size to, double minShare)
{
    if (mask.empty()) {
        return {};
    }
    cv::Mat1b pixels;
    cv::resize(pixelsOf(mask, {{}, from}), pixels, to, 0, 0,
               to.width < from.width ? cv::INTER_AREA : cv::INTER_LINEAR);
    return maskOf(cv::Mat1b(pixels > 255 * minShare));
}

/// What the request takes on a copy of that size, in the pixels of the picture.
Mask cutAtSize(const Photo& picture, const Mask& counted, const Request& request, double size)
{
    const cv::Size own(picture.width(), picture.height());
    const cv::Size other = cv::Size2d(own) * size;
    const auto mostly = [&](const Mask& mask) { return resized(mask, own, other, 0.5); };
    const auto touched = [&](const Mask& mask) { return resized(mask, own, other, 0); };

    Raster<Color> colors(other.width, other.height);
    Raster<std::uint8_t> alpha(other.width, other.height);
    cv::resize(asMat(picture.colors()), asMat(colors), other, 0, 0, cv::INTER_AREA);
    pixelsOf(touched(counted), {{}, other}).copyTo(asMat(alpha));
    const PieceGraph graph(Photo(std::move(colors), std::move(alpha)));
    const Request smaller{request.kind,
                          request.keeps,
                          touched(request.marked),
                          mostly(request.settled),
                          mostly(request.barred),
                          mostly(request.occupied),
                          touched(request.allies),
                          touched(request.rivals)};
    return resized(graph.pixelsOf(cutPieces(graph, smaller, PieceEvidence(graph, smaller))), other, own, 0.5);
}

} // namespace

PerPiece cutPiecesAtSeveralSizes(const Photo& picture, const PieceGraph& graph, const Request& request,
                                 const PieceEvidence& evidence)
{
    std::vector<PerPiece> votes(
        std::min(picture.width(), picture.height()) < minVotingSide ? 1 : smallerSizes.size() + 1);
    tbb::parallel_for(std::size_t{0}, votes.size(), [&](std::size_t index) {
        votes[index] =
            index == 0 ? cutPieces(graph, request, evidence)
                       : graph.sharesIn(cutAtSize(picture, graph.counted, request, smallerSizes[index - 1]));
    });
    const PerPiece sum = std::accumulate(
        votes.begin() + 1, votes.end(), votes.front(),
        [](const PerPiece& before, const PerPiece& vote) -> PerPiece { return before + vote; });
    return evidence.seeds.max(evidence.open * (2 * sum > static_cast<float>(votes.size())).cast<float>());
}

} // namespace swarmseg
