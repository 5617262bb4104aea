// How well objects are selected from clicks, a box, a lasso and strokes, beside cv::grabCut; and how true
// their soft edge is on composites.
#include "core/engine/base/parallel.h"
#include "core/engine/image/mask_pixels.h"
#include "core/engine/image/opencv_view.h"
#include "core/engine/matting/matte.h"
#include "core/engine/selection/selector.h"
#include "core/formats/images/photo_reader.h"
#include "core/formats/images/strokes_file.h"
#include "tests/benchmarks/measuring.h"
#include "tests/benchmarks/peers.h"
#include "tests/support/composites.h"

#include <QCoreApplication>
#include <QDir>
#include <QFileInfo>
#include <QFileInfoList>
#include <QRegularExpression>
#include <opencv2/imgproc.hpp>

#include <cstdio>
#include <print>
#include <random>

using namespace swarmseg;
using namespace swarmseg::bench;

namespace {

using Scores = std::map<std::string, double>;

struct Truth {
    Mask object;
    Mask backdrop; ///< What is in neither counts nowhere.

    double iouOf(const Mask& found) const
    {
        return static_cast<double>((found & object).size()) /
               static_cast<double>(((found & backdrop) | object).size());
    }
};

/// A click on the deepest point of what is wrong (Xu et al. 2016), or anywhere at least `depthShare` as deep.
Mark nextClick(const Mask& found, const Truth& truth, double depthShare, std::mt19937& random)
{
    Mark click;
    double deepest = 0;
    for (const bool keeps : {true, false}) {
        const Mask wrong = keeps ? truth.object - found : found & truth.backdrop;
        const cv::Rect window = padded(rectOf(wrong.box()), 1);
        cv::Mat1f depths;
        cv::distanceTransform(pixelsOf(wrong, window), depths, cv::DIST_L2, cv::DIST_MASK_PRECISE);
        if (const double depth = cv::norm(depths, cv::NORM_INF); depth > deepest) {
            std::vector<cv::Point> places;
            cv::findNonZero(depths >= depthShare * depth, places);
            const cv::Point place = window.tl() + places[depthShare < 1 ? random() % places.size() : 0];
            click = {Click{{place.x, place.y}}, keeps};
            deepest = depth;
        }
    }
    return click;
}

double clicksNeeded(const Selector& selector, const Truth& truth, double depthShare)
{
    std::mt19937 random(1);
    Marks marks;
    for (Mask found; marks.size() < 20 && truth.iouOf(found) < 0.9;
         found = selector.after(marks)->pixelsOf(1)) {
        marks.emplace_back(nextClick(found, truth, depthShare, random));
    }
    return static_cast<double>(marks.size());
}

Mark boxAround(const Mask& object, int margin)
{
    const cv::Rect box = padded(rectOf(object.box()), margin);
    return {Loop{rectangleOf({box.x, box.y}, {box.br().x, box.br().y})}};
}

Mark lassoAround(const Mask& object, int margin)
{
    const Mask loose = dilated(object, margin);
    std::vector<std::vector<cv::Point>> outlines;
    cv::findContours(pixelsOf(loose, rectOf(loose.box())), outlines, cv::RETR_EXTERNAL,
                     cv::CHAIN_APPROX_SIMPLE, rectOf(loose.box()).tl());
    Loop loop;
    for (const cv::Point corner : std::ranges::max(outlines, {}, &std::vector<cv::Point>::size)) {
        loop.corners.push_back({corner.x, corner.y});
    }
    return {loop};
}

/// Two photos, inside and outside of the object's blurred outline.
void scoreSoftEdge(const Photo& inside, const Photo& outside, const Mask& object, Scores& scores)
{
    for (const int blur : {1, 2, 4}) {
        const test::Composite composite = test::compositeOf(inside, outside, object, blur);
        const double hard = composite.errorOf(composite.bestMask);
        const std::string name = "blur " + std::to_string(blur) + ": alpha error over the best hard mask's";
        scores[name] = composite.errorOf(Matte(composite.photo, composite.bestMask, {})) / hard;
    }
}

Scores scoresOf(const QDir& folder, const QFileInfo& file, const QFileInfo& other)
{
    const auto beside = [&](const QString& kind) {
        return folder.filePath(kind + "/" + file.completeBaseName() + ".png").toStdString();
    };
    const Photo photo = readPhoto(file.filePath().toStdString());
    const std::vector<Mask> values = readStrokes(beside("truth"), photo, 255, "");
    const Truth truth{values[254], Mask(photo.frame()) - values[254] - values[127]};
    const Selector selector(photo);
    const auto iouAfter = [&](const Marks& marks) { return truth.iouOf(selector.after(marks)->pixelsOf(1)); };

    Scores scores{{"clicks to 90%", clicksNeeded(selector, truth, 1)},
                  {"clicks to 90%, off centre", clicksNeeded(selector, truth, 0.5)},
                  {"box", iouAfter({boxAround(truth.object, 10)})},
                  {"box, tight", iouAfter({boxAround(truth.object, 1)})},
                  {"box, loose", iouAfter({boxAround(truth.object, 30)})},
                  {"lasso", iouAfter({lassoAround(truth.object, 12)})}};
    const Mask inBox = maskOf(padded(rectOf(truth.object.box()), 10)) &
                       Mask(Box{1, 1, photo.width() - 2, photo.height() - 2});
    scores["box, grabCut"] = truth.iouOf(runGrabCut(photo, inBox, {}, Mask(photo.frame()) - inBox));
    if (std::filesystem::exists(beside("strokes"))) {
        const std::vector<Mask> strokes = readStrokes(beside("strokes"), photo, 2, "");
        scores["strokes"] = iouAfter({Mark{Scribble{strokes[1]}, false}, Mark{Scribble{strokes[0]}}});
        scores["strokes, the keeping ones first"] =
            iouAfter({Mark{Scribble{strokes[0]}}, Mark{Scribble{strokes[1]}, false}});
        scores["strokes, grabCut"] = truth.iouOf(runGrabCut(photo, {}, strokes[0], strokes[1]));
    }
    // Mirrored, so that the photo's own edges do not lie on the outline.
    Raster<Color> mirrored(photo.width(), photo.height());
    cv::flip(asMat(photo.colors()), asMat(mirrored), -1);
    scoreSoftEdge(Photo(std::move(mirrored)), readPhoto(other.filePath().toStdString()), truth.object,
                  scores);
    return scores;
}

} // namespace

int swarmseg::bench::runBenchmark(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    const QDir folder(argc >= 2 ? argv[1] : "");
    const QFileInfoList photos = photosIn(folder.filePath("images"));
    if (photos.isEmpty()) {
        std::puts("Usage: selecting_benchmark FOLDER, which holds images/ID.jpg, truth/ID.png and perhaps "
                  "strokes/ID.png");
        return 2;
    }
    std::vector<Scores> all(photos.size());
    forEachOnOneCore(all.size(), [&](std::size_t index) {
        const auto own = static_cast<qsizetype>(index);
        all[index] = scoresOf(folder, photos[own], photos[(own + 10) % photos.size()]);
    });

    // Every other photo set the constants. A further object on one photo has a letter after its name.
    std::array<std::vector<Scores>, 2> halves;
    QStringList distinct;
    for (qsizetype index = 0; index < photos.size(); ++index) {
        distinct.append(photos[index].baseName().remove(QRegularExpression("(?<=\\d)[a-z]$")));
        distinct.removeDuplicates();
        halves[(distinct.size() - 1) % 2].push_back(all[index]);
    }
    std::println("{:50} {:>9} {:>9}", "", "odd ones", "even ones");
    for (const auto& [name, score] : all.front()) {
        std::print("{:50}", name);
        for (const std::vector<Scores>& half : halves) {
            const double sum =
                std::transform_reduce(half.begin(), half.end(), 0.0, std::plus(),
                                      [&key = name](const Scores& each) { return each.at(key); });
            std::print(" {:9.3f}", sum / static_cast<double>(half.size()));
        }
        std::puts("");
    }
    return 0;
}
