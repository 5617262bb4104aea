#include "core/engine/selection/pyramid_cutter.h"

#include "core/engine/base/errors.h"
#include "core/engine/image/mask_shapes.h"
#include "core/engine/image/opencv_view.h"
#include "core/engine/selection/doubling.h"
#include "core/engine/selection/fine_detail.h"
#include "core/engine/selection/piece_cut.h"
#include "core/engine/selection/pixel_cut.h"
#include "core/engine/selection/size_vote.h"
#include "core/engine/selection/thin_part.h"

namespace swarmseg {
namespace {

constexpr int maxWholePixels = 320'000;
/// A closer look must be quick enough to follow a click.
constexpr int maxClosePixels = 50'000;
constexpr int minCropSide = 128;
/// What has fewer pixels than this for each pixel of its outline is about as thin as a piece.
constexpr double thinnest = 4;

/// How many pixels along the rim of a crop a thin thing may take.
constexpr int maxThinCrossing = 30;
/// How far a thin part may reach beyond a stroke, in the pixels of the smallest copy.
constexpr int thinReach = 5;

bool isThin(const Mask& mask)
{
    return static_cast<double>(mask.size()) <= thinnest * static_cast<double>(perimeterOf(mask));
}

cv::Rect frameOf(const Photo& photo)
{
    return {0, 0, photo.width(), photo.height()};
}

template <typename Pixel>
Raster<Pixel> cropped(const Raster<Pixel>& raster, const cv::Rect& window)
{
    if (raster.empty()) {
        return {};
    }
    Raster<Pixel> part(window.width, window.height);
    asMat(raster)(window).copyTo(asMat(part));
    return part;
}

} // namespace

/// A window on one level.
struct PyramidCutter::Crop {
    int level;
    cv::Rect window;

    /// From the pixels of the level to its own.
    Mask own(const Mask& mask) const { return shifted(mask & maskOf(window), -window.tl()); }

    Request own(const Request& request) const
    {
        // A click must not fall between the pixels.
        const Mask marked = own(touchedAt(level, request.marked));
        const auto sampled = [&](const Mask& mask) {
            return own(sampledAt(level, mask)) - (request.isLoop() ? Mask() : marked);
        };
        return {request.kind,
                request.keeps,
                marked,
                sampled(request.settled),
                sampled(request.barred),
                sampled(request.occupied),
                own(touchedAt(level, request.allies)),
                own(touchedAt(level, request.rivals))};
    }
};

PyramidCutter::PyramidCutter(const Photo& photo) : levels_{photo.withBands(nullptr)}
{
    while (std::ssize(levels_.back().colors().pixels()) > maxWholePixels) {
        levels_.push_back(levels_.back().halved());
    }
    whole_ = std::make_unique<PieceGraph>(levels_.back());
}

PyramidCutter::~PyramidCutter() = default;

PyramidCutter::Crop PyramidCutter::cropAround(const cv::Rect& area, int maxPixels) const
{
    const auto last = static_cast<int>(levels_.size()) - 1;
    for (int level = 0; level < last; ++level) {
        // With room for the backdrop around it.
        const cv::Size size((area.width >> level) * 3 / 2, (area.height >> level) * 3 / 2);
        const cv::Size sides(std::max(size.width, minCropSide), std::max(size.height, minCropSide));
        const cv::Point centre((area.x + area.width / 2) >> level, (area.y + area.height / 2) >> level);
        const cv::Rect window = cv::Rect(centre - cv::Point(sides / 2), sides) & frameOf(levels_[level]);
        if (std::int64_t{window.width} * window.height <= maxPixels) {
            return {level, window};
        }
    }
    return {last, frameOf(levels_.back())};
}

Mask PyramidCutter::cut(const Crop& crop, const Request& request) const
{
    const Photo& level = levels_[crop.level];
    const bool isWhole = &level == &levels_.back();
    const Photo picture =
        isWhole ? level : Photo(cropped(level.colors(), crop.window), cropped(level.coverage(), crop.window));
    const auto closer = isWhole ? nullptr : std::make_unique<PieceGraph>(picture);
    const PieceGraph& graph = closer ? *closer : *whole_;
    const Request own = crop.own(request);
    const PieceEvidence evidence(graph, own);
    // A click must be answered at once. A loop or a first stroke, which says much more, may take longer.
    const bool takesTime = !own.mends() && own.kind != Request::Kind::Click;
    const PerPiece pieces =
        takesTime ? cutPiecesAtSeveralSizes(picture, graph, own, evidence) : cutPieces(graph, own, evidence);
    return shifted(cutPixels(graph, own, evidence, pieces), crop.window.tl());
}

PyramidCutter::Crop PyramidCutter::firstCrop(const Request& request) const
{
    const cv::Rect box = rectOf(request.marked.box());
    if (request.isLoop()) {
        return cropAround(box, maxWholePixels);
    }
    // A mark on a thin leg would otherwise pass for one on the backdrop around it.
    const std::vector<cv::Point> points = pointsAmong(request.marked, 9);
    const auto isTooCoarse = [&](int level) {
        return 2 * std::ranges::count_if(
                       points, [&](cv::Point point) { return isFineDetail(levels_.front(), point, level); }) >
               std::ssize(points);
    };
    const auto last = static_cast<int>(levels_.size()) - 1;
    int level = last;
    while (level > 0 && isTooCoarse(level)) {
        --level;
    }
    if (level == last) {
        return {last, frameOf(levels_.back())};
    }
    constexpr int reach = 70; // As much as a closer look has room for.
    const cv::Rect around = padded({(box.tl() + box.br()) / 2, cv::Size(1, 1)}, reach << level);
    return cropAround(box | around,
                      request.kind == Request::Kind::Click ? maxClosePixels : 3 * maxClosePixels);
}

bool PyramidCutter::outgrows(const Mask& taken, const Crop& crop) const
{
    const Mask rim = dilated(Mask(levels_[crop.level].frame()) - maskOf(crop.window), 1);
    // A wire or a leg crosses the rim too, but only a crop can show it at all.
    return (taken & rim).size() > maxThinCrossing;
}

Mask PyramidCutter::take(const Request& request, const std::stop_token& cancel) const
{
    const auto last = static_cast<int>(levels_.size()) - 1;
    if (request.kind == Request::Kind::Stroke) {
        const Mask ignored = request.settled | request.occupied;
        if (const auto part = thinPartAlong(levels_.front(), request.marked, ignored, thinReach << last)) {
            return *part - request.barred;
        }
    }
    Crop crop = firstCrop(request);
    Mask taken = cut(crop, request);
    if (!request.isLoop() && outgrows(taken, crop)) {
        crop = {last, frameOf(levels_.back())};
        taken = cut(crop, request);
    }
    while (!request.isLoop() && isThin(taken)) {
        throwIfCancelled(cancel);
        const Crop closer =
            cropAround(rectOf((enlargedFrom(crop.level, taken) | request.marked).box()), maxClosePixels);
        if (closer.level >= crop.level) {
            break;
        }
        const Mask seenCloser = cut(closer, request);
        if (outgrows(seenCloser, closer)) {
            break;
        }
        crop = closer;
        taken = seenCloser;
    }
    throwIfCancelled(cancel);
    return toFullSize(crop, taken, request.settled | request.occupied) - request.barred - request.occupied;
}

Mask PyramidCutter::toFullSize(const Crop& crop, const Mask& taken, const Mask& settled) const
{
    if (crop.level == 0 || taken.empty()) {
        return taken;
    }
    // Together with what it meets there, or the two would be left with a seam between them.
    constexpr int seam = 2;
    cv::Rect window = padded(rectOf(taken.box()), 2 * seam) & frameOf(levels_[crop.level]);
    Mask side = (taken | (sampledAt(crop.level, settled) & dilated(taken, 2 * seam))) & maskOf(window);
    for (int level = crop.level; level > 0; --level) {
        side = doubled(side, levels_[level], levels_[level - 1], window);
        window = cv::Rect(2 * window.tl(), 2 * window.br()) & frameOf(levels_[level - 1]);
    }
    return side & enlargedFrom(crop.level, dilated(taken, seam));
}

} // namespace swarmseg
