#include "core/engine/selection/pixel_cut.h"

#include "core/engine/image/mask_shapes.h"
#include "core/engine/selection/color_model.h"
#include "core/engine/selection/min_cut.h"

#include <opencv2/imgproc.hpp>
#include <tbb/parallel_invoke.h>

#include <numbers>

namespace swarmseg {
namespace {

/// How far the border may move.
constexpr int bandRadius = 4;
constexpr int notInBand = -1;

/// Negative outside the mask, and never beyond the band's radius.
cv::Mat1f signedDistances(const cv::Mat1b& inside)
{
    cv::Mat1f within;
    cv::Mat1f without;
    tbb::parallel_invoke([&] { cv::distanceTransform(inside, within, cv::DIST_L2, 3); },
                         [&] { cv::distanceTransform(~inside, without, cv::DIST_L2, 3); });
    return cv::min(within, bandRadius) - cv::min(without, bandRadius);
}

/// What parting two neighbours costs: the less, the more their colours differ (Boykov and Jolly 2001).
float holdBetween(cv::Point first, cv::Point second, const Cues& cues)
{
    const auto squaredDifference = [&](const Field& channel) {
        const float difference = channel(first.y, first.x) - channel(second.y, second.x);
        return difference * difference;
    };
    const float contrast =
        squaredDifference(cues.lab[0]) +
        weights::pixelHue * (squaredDifference(cues.lab[1]) + squaredDifference(cues.lab[2]));
    const float distance = first.x != second.x && first.y != second.y ? std::numbers::sqrt2_v<float> : 1;
    return weights::pixelHold * (1 / (1 + weights::pixelContrast * contrast) + weights::pixelMinimumHold) /
           (distance * (1 + weights::pixelCue * cues.border(first.y, first.x)));
}

class PixelCutter {
public:
    /// `side` is all that is on the mark's side before this cut, and `band` what it decides anew.
    PixelCutter(const PieceGraph& graph, const Mask& side, const Mask& band)
        : graph_(graph),
          band_(band),
          window_(padded(rectOf(band.box()), bandRadius) & cv::Rect(0, 0, graph.width(), graph.height())),
          side_(pixelsOf(side, window_)),
          nodes_(window_.size(), notInBand),
          cut_(static_cast<int>(band.size()), 4 * static_cast<int>(band.size()))
    {
        int count = 0;
        band.forEachPixel([&](int x, int y) { nodes_(y - window_.y, x - window_.x) = count++; });
    }

    /// `gainAt(x, y)` is what taking a pixel gains.
    template <typename Gain>
    void weigh(const Gain& gainAt)
    {
        const cv::Mat1f depths = signedDistances(side_);
        band_.forEachPixel([&](int x, int y) {
            const cv::Point at = cv::Point(x, y) - window_.tl();
            cut_.pull(nodes_(at), gainAt(x, y) + weights::pixelDepth * depths(at) + linkToNeighbours(at));
        });
    }

    void force(const Mask& pixels, float sign)
    {
        (pixels & band_).forEachPixel([&](int x, int y) {
            cut_.pull(nodes_(y - window_.y, x - window_.x), sign * MinCut::forced);
        });
    }

    /// The pixels of the band that it takes.
    Mask solve()
    {
        cut_.solve();
        cv::Mat1b taken(window_.size(), 0);
        int node = 0;
        band_.forEachPixel(
            [&](int x, int y) { taken(y - window_.y, x - window_.x) = cut_.isTaken(node++) ? 255 : 0; });
        return maskOf(taken, window_.tl());
    }

private:
    /// Returns the pull of those neighbours whose side is fixed.
    float linkToNeighbours(cv::Point at)
    {
        float pull = 0;
        for (const cv::Point step :
             {cv::Point(-1, -1), {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}) {
            const cv::Point next = at + step;
            if (!window_.contains(next + window_.tl()) || nodes_(next) > nodes_(at) ||
                graph_.map.row(next.y + window_.y)[next.x + window_.x] == 0) {
                continue;
            }
            const float hold = holdBetween(at + window_.tl(), next + window_.tl(), graph_.cues);
            if (nodes_(next) != notInBand) {
                cut_.link(nodes_(at), nodes_(next), hold);
            } else {
                pull += side_(next) != 0 ? hold : -hold;
            }
        }
        return pull;
    }

    const PieceGraph& graph_;
    const Mask& band_;
    cv::Rect window_;
    cv::Mat1b side_;
    cv::Mat1i nodes_;
    MinCut cut_;
};

} // namespace

Mask cutPixels(const PieceGraph& graph, const Request& request, const PieceEvidence& evidence,
               const PerPiece& pieces)
{
    const Mask rough = graph.pixelsOf(pieces);
    const Mask side = rough | request.settled | request.occupied;
    const Mask& room = graph.counted;
    Mask band = dilated(rough, bandRadius) & dilated(room - side, bandRadius);
    // A small mistake may be finer than any piece, so all around the mark is decided anew.
    const float clearance = evidence.clearance + weights::pixelAddedClearance;
    if (request.mends()) {
        band = band | dilated(request.marked,
                              static_cast<int>(std::min(1.5F * evidence.clearance + 2, weights::pixelReach)));
    }
    band = (band & room) - request.settled - request.barred - request.occupied;
    if (band.empty()) {
        return rough - request.settled;
    }

    const PerPiece onSide = (pieces + evidence.settled).min(1);
    const ColorModel colors(graph, onSide, (1 - onSide) * (1 - evidence.occupied), weights::borderColors);
    const float bias = request.keeps ? weights::pixelBias : -weights::pixelBias;
    const float discRadius = request.mends() ? weights::pixelDiscRadius * clearance : 0;
    PixelCutter cutter(graph, side, band);
    cutter.weigh([&](int x, int y) {
        const float limit = std::min(1.5F * discRadius, weights::pixelReach);
        const float distance = distanceTo(request.marked, x, y, limit);
        const float inRadii = distance < limit ? distance / discRadius : 2;
        return weights::pixelColor * colors.ofPixel(x, y) + bias +
               (inRadii < 2 ? weights::pixelDisc * std::exp(-std::pow(inRadii, 4.0F)) : 0);
    });
    cutter.force(request.isLoop() ? request.allies : request.marked, 1);
    cutter.force(request.rivals - request.marked, -1);
    const Mask taken = ((rough - band) | cutter.solve()) - request.settled;
    // Where the same colour lies all around, this cut has nothing to go by.
    return taken == request.marked && !request.mends() ? rough - request.settled : taken;
}

} // namespace swarmseg
