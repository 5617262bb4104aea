#include "core/engine/methods/taught.h"

#include "core/engine/base/stopwatch.h"
#include "core/engine/features/pixel_sample.h"
#include "core/engine/image/opencv_view.h"
#include "core/engine/methods/run.h"
#include "core/engine/teaching/taught_labels.h"

#include <tbb/parallel_for.h>

namespace swarmseg {
namespace {

class TaughtFindings final : public Findings {
public:
    TaughtFindings(Taught method, std::shared_ptr<const Confidence> confidence)
        : method_(std::move(method)), confidence_(std::move(confidence))
    {
    }

    std::shared_ptr<const Confidence> confidence() const override { return confidence_; }
    FeatureSpace features() const override { return {ColorSpace::Rgb, 0}; }
    Method frozen() const override
    {
        if (method_.model->isEmpty()) {
            throw Failure(nothingTaughtMessage);
        }
        if (!confidence_) {
            throw Failure("The open photo has no classes. Go to one of the kind that they were taught on.");
        }
        return method_;
    }

private:
    Taught method_;
    std::shared_ptr<const Confidence> confidence_;
};

/// With their sizes. Their colours are the means of a sample: a taught class is drawn in a colour of its own.
std::vector<Part> partsOf(const LabelMap& labels, std::size_t count, const Photo& photo)
{
    constexpr int sampleSize = 20'000;
    std::vector<ColorMixer> mixers(count + 1);
    for (const auto [x, y] : samplePlaces(photo, sampleSize)) {
        mixers[labels.row(y)[x]].add(photo.colors().row(y)[x]);
    }
    std::vector<Part> parts(count);
    tbb::parallel_for(std::size_t{0}, count, [&](std::size_t index) {
        parts[index].color = mixers[index + 1].mean();
        cv::Mat isOwn;
        for (int y = 0; y < labels.height(); ++y) {
            cv::compare(asMat(labels).row(y), static_cast<double>(index + 1), isOwn, cv::CMP_EQ);
            parts[index].size += cv::countNonZero(isOwn);
        }
    });
    return parts;
}

} // namespace

Run Taught::run(const PhotoTask& task) const
{
    const Stopwatch stopwatch;
    const Photo& photo = task.labelled.photo();
    const auto description = task.labelled.description(task.control.cancel);
    if (const std::string misfit = model->misfitOn(description->layout().channels); !misfit.empty()) {
        throw Refusal(misfit);
    }
    TaughtLabels found = labelByModel(photo, *description, *model, task.control.cancel);
    const auto labels = std::make_shared<LabelMap>(std::move(found.labels));
    Partition partition{{}, partsOf(*labels, model->classes.size(), photo)};
    if (task.cleanup != Cleanup()) {
        task.cleanup.applyTo(*labels, photo, partition.colors(), {}, task.control.cancel);
        partition.parts = partsOf(*labels, model->classes.size(), photo);
    }
    return {
        {},
        Partition::ofClusters({labels, partition.colors()}, partition.parts, keys()),
        std::make_shared<TaughtFindings>(*this, std::make_shared<Confidence>(std::move(found.confidence))),
        "",
        stopwatch.milliseconds()};
}

std::vector<Key> Taught::keys() const
{
    std::vector<Key> all(model->classes.size());
    std::ranges::transform(model->classes, all.begin(),
                           [](ClassId id) { return KeyBuilder('t').add(id).key(); });
    return all;
}

Run Teaching::run(const PhotoTask& task) const
{
    // Also without a model, so that the first strokes find the photo described.
    const Channels channels = task.labelled.description(task.control.cancel)->layout().channels;
    const std::string misfit = base.model->misfitOn(channels);
    if (!base.model->isEmpty() && misfit.empty()) {
        return base.run(task);
    }
    const Photo& photo = task.labelled.photo();
    return {{},
            Partition::ofClusters(ClassMap::blank(photo.width(), photo.height()), {}, {}),
            std::make_shared<TaughtFindings>(base, nullptr),
            misfit.empty()
                ? ""
                : "This photo gets no classes: " + misfit + ". Strokes on it are kept, but teach nothing."};
}

} // namespace swarmseg
