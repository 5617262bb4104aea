// How many pixels of mosaics of textures get the right class: by colour, by texture and as regions.
#include "core/engine/image/opencv_view.h"
#include "core/engine/methods/run.h"
#include "core/engine/metrics/overlap.h"
#include "core/formats/images/photo_reader.h"
#include "core/formats/images/truth_file.h"
#include "tests/benchmarks/measuring.h"

#include <QCoreApplication>
#include <opencv2/imgproc.hpp>
#include <print>

using namespace swarmseg;
using namespace swarmseg::bench;

namespace {

Photo enlargedBy(int factor, const Photo& photo)
{
    Raster<Color> large(factor * photo.width(), factor * photo.height());
    cv::resize(asMat(photo.colors()), asMat(large), asMat(large).size(), 0, 0, cv::INTER_CUBIC);
    return Photo(std::move(large));
}

} // namespace

int swarmseg::bench::runBenchmark(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    const QDir folder(argc == 2 ? argv[1] : "");
    const QFileInfoList files = photosIn(folder.filePath("images"));
    if (files.size() < 2) {
        std::puts("Usage: textures_benchmark FOLDER, which holds images/ID.png and one truth.png for all");
        return 2;
    }
    // The odd ones set the constants.
    std::map<std::string, std::array<std::vector<double>, 2>> shares;
    for (qsizetype index = 0; index < files.size(); ++index) {
        const Photo photo = readPhoto(files[index].filePath().toStdString());
        const ClassMap truth = readTruth(folder.filePath("truth.png").toStdString(), photo);
        const auto score = [&](const std::string& name, const Method& method, int factor) {
            const Run run = segment(PhotoData(enlargedBy(factor, photo)), {method});
            shares[name][index % 2].push_back(
                accuracy(overlapOf(run.partition.labels, truth.enlarged(factor))));
        };
        Clusters search;
        search.k = truth.classCount();
        score("colour", search, 1);
        search.features.kind = FeatureKind::Texture;
        score("texture", search, 1);
        score("texture, enlarged 7 times", search, 7);
        score("regions", regionsOn(), 1);
    }
    std::println("{:26} {:>9} {:>9}", "", "odd ones", "even ones");
    const auto mean = [](const std::vector<double>& values) {
        return std::ranges::fold_left(values, 0.0, std::plus()) / static_cast<double>(values.size());
    };
    for (const auto& [name, halves] : shares) {
        std::println("{:26} {:9.3f} {:9.3f}", name, mean(halves[0]), mean(halves[1]));
    }
    return 0;
}
