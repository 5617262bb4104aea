// A taught recipe beside a random forest, on the same strokes: how right, and how fast.
#include "core/engine/image/opencv_view.h"
#include "core/engine/teaching/confidence.h"
#include "core/formats/images/photo_reader.h"
#include "core/formats/images/strokes_file.h"
#include "core/workflows/batch/misfit.h"
#include "core/workflows/batch/photo_list.h"
#include "core/workflows/teaching/teach_files.h"
#include "tests/benchmarks/forest.h"
#include "tests/benchmarks/measuring.h"
#include "tests/benchmarks/peers.h"

#include <QCoreApplication>
#include <print>

using namespace swarmseg;
using namespace swarmseg::bench;

namespace {

/// The forest is too slow to label every pixel of every photo, so both are scored on a grid.
constexpr int scoringStep = 4;

/// Of the last class. Its share is of the last two classes.
struct LastClassScore {
    double both = 0;
    double either = 0;
    std::vector<double> shareErrors;

    void add(const cv::Mat1i& found, const cv::Mat1i& truth, int last)
    {
        const auto shareIn = [&](const cv::Mat1i& classes) {
            return 100.0 * cv::countNonZero(classes == last) /
                   std::max(1, cv::countNonZero(classes >= last - 1));
        };
        both += cv::countNonZero((found == last) & (truth == last));
        either += cv::countNonZero((found == last) | (truth == last));
        shareErrors.push_back(std::abs(shareIn(found) - shareIn(truth)));
    }
};

cv::Mat1i onScoringGrid(const ClassMap& map)
{
    cv::Mat1i classes((map.height() - 1) / scoringStep + 1, (map.width() - 1) / scoringStep + 1);
    classes.forEach([&](int& id, const int* at) { id = map.at(at[1] * scoringStep, at[0] * scoringStep); });
    return classes;
}

/// Repeated to 18 megapixels.
Photo tiled(const Photo& photo)
{
    Raster<Color> large(5184, 3456);
    cv::copyMakeBorder(asMat(photo.colors()), asMat(large), 0, large.height() - photo.height(), 0,
                       large.width() - photo.width(), cv::BORDER_WRAP);
    return Photo(std::move(large));
}

void printScores(const QDir& folder, const Recipe& recipe, const Forest& forest)
{
    const int last = recipe.classes.back().id;
    std::map<std::string, std::array<LastClassScore, 2>> scores;
    std::map<std::pair<bool, bool>, int> byWrongAndFlagged;
    for (std::size_t index = 0; const QFileInfo& file : photosIn(folder.filePath("images"))) {
        const PhotoData data(readPhoto(file.filePath().toStdString()));
        const Photo& photo = data.photo();
        const PaintLayer mask =
            readPaint(folder.filePath("truth/" + file.completeBaseName() + ".png").toStdString(), photo);
        std::vector<ClassId> same(last + 1);
        std::ranges::iota(same, 0);
        const cv::Mat1i truth =
            onScoringGrid(ClassMap::blank(photo.width(), photo.height()).withPaint(mask, same));
        const Run run = segment(data, recipe.settings);
        LastClassScore& ours = scores["SwarmSeg"][index % 2];
        ours.add(onScoringGrid(recipe.toClasses().legendOf(run.partition).labelsOf(run.partition)), truth,
                 last);
        scores["forest"][index++ % 2].add(forest.classify(photo, scoringStep), truth, last);
        ++byWrongAndFlagged[{ours.shareErrors.back() > 3,
                             flagOf({.doubt = run.findings->confidence()->meanDoubt(photo)}, recipe) !=
                                 nullptr}];
    }
    for (const auto& [name, halves] : scores) {
        for (std::size_t half = 0; half < 2; ++half) {
            std::println("{:9} {} photos: IoU {:.3f}, error of the share {:.2f} points", name,
                         half == 0 ? "odd " : "even", halves[half].both / halves[half].either,
                         cv::mean(halves[half].shareErrors)[0]);
        }
    }
    for (const bool wrong : {true, false}) {
        std::println("Flagged: {} of the {} photos that are {} 3 points", byWrongAndFlagged[{wrong, true}],
                     byWrongAndFlagged[{wrong, true}] + byWrongAndFlagged[{wrong, false}],
                     wrong ? "wrong by over" : "within");
    }
}

} // namespace

int swarmseg::bench::runBenchmark(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    if (argc != 2) {
        std::puts(
            "Usage: teaching_benchmark FOLDER, which holds teach/images, teach/strokes, images and truth");
        return 2;
    }
    const QDir folder(argv[1]);
    const std::vector<PaintedFile> files =
        matchStrokes(listPhotos({folder.filePath("teach/images").toStdString()}).photos,
                     folder.filePath("teach/strokes").toStdString())
            .painted;
    Recipe recipe;
    const double ourTeaching = medianMilliseconds(3, [&](int) { recipe = teachRecipe(files, {}).recipe; });
    Forest forest;
    const double forestTeaching = medianMilliseconds(1, [&](int) {
        for (const auto& [file, strokes] : files) {
            const Photo photo = readPhoto(file);
            forest.addExamples(photo, readPaint(strokes, photo));
        }
        forest.train();
    });
    printScores(folder, recipe, forest);

    const Photo first = readPhoto(files.front().photo);
    const Photo large = tiled(first);
    const auto ourLabelling = [&](const Photo& photo) {
        return medianMilliseconds(5, [&](int) { segment(PhotoData(photo), recipe.settings); });
    };
    std::println("From files to a model: {:.0f} ms; the forest {:.0f} ms", ourTeaching, forestTeaching);
    std::println("Labelling the first photo: {:.1f} ms; the forest {:.0f} ms", ourLabelling(first),
                 medianMilliseconds(1, [&](int) { forest.classify(first, 1); }));
    std::println("Labelling 18 megapixels: {:.0f} ms; faiss at k = 8: {:.2f} s", ourLabelling(large),
                 yardstickSeconds(large));
    return 0;
}
