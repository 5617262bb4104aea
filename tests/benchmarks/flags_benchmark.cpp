// How many wrong photos the flags of a recipe of centres catch, and how many good ones they trouble.
#include "core/engine/classes/light_check.h"
#include "core/formats/images/photo_reader.h"
#include "core/formats/images/truth_file.h"
#include "core/workflows/batch/fit.h"
#include "core/workflows/batch/misfit.h"
#include "core/workflows/batch/photo_list.h"
#include "tests/benchmarks/measuring.h"

#include <Eigen/Core>
#include <QCoreApplication>
#include <print>

using namespace swarmseg;
using namespace swarmseg::bench;

namespace {

constexpr int leafClusters = 24;

/// The pixels of each cluster that are backdrop, leaf and lesion.
using Tally = Eigen::Array<double, leafClusters, 3>;

Tally tallyAgainst(const ClassMap& labels, const ClassMap& truth)
{
    Tally tally = Tally::Zero();
    for (int y = 0; y < labels.height(); y += 2) {
        for (int x = 0; x < labels.width(); x += 2) {
            ++tally(labels.at(x, y) - 1, std::clamp<int>(truth.at(x, y), 1, 3) - 1);
        }
    }
    return tally;
}

/// Each cluster goes to the class that has most of it, as a patient user would put it.
std::vector<RecipeClass> classesByTruth(const Tally& all)
{
    std::vector<RecipeClass> classes(3);
    classes.front().style.leftOut = true;
    for (int cluster = 0; cluster < leafClusters; ++cluster) {
        int most = 0;
        all.row(cluster).maxCoeff(&most);
        classes[most].centres.push_back(cluster);
    }
    return classes;
}

double errorOfLesionShare(const Tally& tally, const std::vector<RecipeClass>& classes)
{
    const double lesion = tally(classes[2].centres, Eigen::indexing::all).sum();
    const double leaf = tally(classes[1].centres, Eigen::indexing::all).sum();
    return std::abs(lesion / (leaf + lesion) - tally.col(2).sum() / tally.rightCols(2).sum());
}

} // namespace

int swarmseg::bench::runBenchmark(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    if (argc < 3) {
        std::puts("Usage: flags_benchmark FOLDER PHOTO_TO_FIT_TO...\n"
                  "FOLDER holds images, and truth with 1 for backdrop, 2 for leaf and 3 for lesion");
        return 2;
    }
    const QDir folder(argv[1]);
    Recipe recipe = fitRecipe(listPhotos({argv + 2, argv + argc}).photos,
                              {.k = leafClusters, .features = {ColorSpace::Lab, 0}}, {})
                        .recipe;
    const QFileInfoList files = photosIn(folder.filePath("images"));
    std::vector<Tally> tallies;
    Tally all = Tally::Zero();
    std::vector<double> errors;
    for (const QFileInfo& file : files) {
        const PhotoData data(readPhoto(file.filePath().toStdString()));
        const Partition found = segment(data, recipe.settings).partition;
        const Path truth = folder.filePath("truth/" + file.completeBaseName() + ".png").toStdString();
        tallies.push_back(tallyAgainst(found.labels, readTruth(truth, data.photo())));
        all += tallies.back();
        errors.push_back(found.mse());
    }
    recipe.classes = classesByTruth(all);

    std::array<std::map<std::string, int>, 2> flagsByWrong;
    for (qsizetype index = 0; index < files.size(); ++index) {
        const double moved = shareMovedByLight(recipe, readPhoto(files[index].filePath().toStdString()));
        const MisfitFlag* flag = flagOf({errors[index], moved}, recipe);
        ++flagsByWrong[errorOfLesionShare(tallies[index], recipe.classes) > 0.03 ? 1 : 0]
                      [flag != nullptr ? flag->word : "none"];
    }
    std::println("Wrong by over 3 points: {}\nThe others: {}", flagsByWrong[1], flagsByWrong[0]);
    return 0;
}
