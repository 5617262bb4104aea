#include "core/workflows/study/exhibits.h"

#include "core/engine/base/numbers.h"
#include "core/engine/features/summary.h"
#include "core/formats/images/pictures.h"
#include "core/workflows/comparison/quality.h"
#include "core/workflows/comparison/threshold_chart.h"
#include "core/workflows/project/photo_input.h"
#include "core/workflows/study/study_case.h"
#include "core/workflows/study/study_inputs.h"

#include <QBuffer>
#include <format>
#include <tbb/parallel_for.h>

namespace swarmseg {
namespace {

QByteArray smallPng(const Scene& scene, const std::stop_token& cancel)
{
    QBuffer buffer;
    toThumbnail(scene, {400, 400}, cancel).save(&buffer, "png", 80);
    return buffer.data();
}

std::string captionOf(const Entrant& entrant, const RunRecord& record, int seed)
{
    std::string caption = entrant.title + ", seed " + std::to_string(seed);
    for (const char* key : {"mse", "psnr", "ssim"}) {
        if (const Measure& measure = measureNamed(key); record.values.contains(key)) {
            caption += ", " + measure.title + " " + rounded(record.values.at(key), measure.digits);
        }
    }
    return caption;
}

Exhibit exhibitOf(const Study& study, const StudyCase& item, const PhotoInput& input,
                  const std::stop_token& cancel)
{
    const Clusters first = study.settingsOf(item.entrants.front().runNumbers.front(), std::nullopt);
    const FeatureSpace features = input.featuresFor(first);
    const auto points = input.pointsFor(first);
    const auto summary = points->summary({first.k});
    const auto dimensions = static_cast<std::size_t>(summary->points.dimensions());

    Exhibit exhibit{
        std::format(
            "The photo has {} pixels that count, and a summary of {} points. The weight of position is {}.",
            points->size(), summary->points.size(), features.rawPosition ? "raw" : toText(features.weight())),
        {}};
    std::vector<std::pair<std::string, Scene>> scenes{{"The photo", {input.illustration()}}};
    std::vector<RunThresholds> thresholds;
    const bool hasOptimum = !item.kVaries && hasExactOptimum(input, {.settings = {first}});
    for (const Entrant& entrant : item.entrants) {
        const std::size_t median = item.medianRunOf(entrant);
        const Clusters settings = study.settingsOf(entrant.runNumbers[median], std::nullopt);
        const std::vector<float> centres =
            entrant.isOutsider ? entrant.runs[median]->centres
                               : input.segment({settings}, {cancel}, {}).search()->clustering.centres.values;
        if (centres.empty() || centres.size() % dimensions != 0 ||
            centres.size() / dimensions > maxClusters) {
            continue; // runs.csv was edited.
        }
        scenes.emplace_back(captionOf(entrant, *entrant.runs[median], settings.seed),
                            Scene{input.illustration(), input.preview(features, centres)});
        if (hasOptimum) {
            thresholds.push_back({entrant.title, entrant.color, greyThresholdsOf(centres)});
        }
    }
    exhibit.pictures.resize(scenes.size());
    tbb::parallel_for(0UZ, scenes.size(), [&](std::size_t index) {
        exhibit.pictures[index] = {scenes[index].first, smallPng(scenes[index].second, cancel)};
    });
    if (hasOptimum) {
        exhibit.thresholds =
            thresholdChart(input.greyHistogram(cancel), input.greyOptimum(first.k, cancel), thresholds);
        exhibit.facts += " The optimum's thresholds are " +
                         thresholdsText(thresholdsBetween(input.greyOptimum(first.k, cancel).centres)) + ".";
        exhibit.thresholds->title = "Thresholds of the optimum and of the median runs";
    }
    return exhibit;
}

} // namespace

Exhibits exhibitsOf(const Study& study, const StudyResults& results, const std::stop_token& cancel,
                    const std::function<void(double)>& onProgress)
{
    Exhibits exhibits;
    std::pair<std::size_t, std::shared_ptr<const Input>> open;
    for (const StudyCase& item : casesOf(study, results)) {
        if (!item.isPhoto || study.kind == Study::Kind::Sensitivity) {
            continue;
        }
        onProgress(static_cast<double>(item.index) / static_cast<double>(study.caseCount()));
        try {
            if (const std::size_t input = item.index / study.ks.size(); !open.second || open.first != input) {
                open.second.reset();
                open = {input, openStudyInput(study, input, cancel)};
            }
            if (open.second->isPhoto()) {
                exhibits[item.index] = exhibitOf(study, item, *open.second->asPhoto(), cancel);
            }
        } catch (const Failure& failure) {
            exhibits[item.index] = {std::string("There are no pictures. ") + failure.what(), {}};
        }
    }
    return exhibits;
}

} // namespace swarmseg
