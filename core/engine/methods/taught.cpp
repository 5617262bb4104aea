#include "core/engine/methods/taught.h"

#include "core/engine/base/stopwatch.h"
#include "core/engine/kernels/label_pixels.h"
#include "core/engine/methods/run.h"
#include "core/engine/teaching/taught_labels.h"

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
        return method_;
    }

private:
    Taught method_;
    std::shared_ptr<const Confidence> confidence_;
};

/// Empty if the model suits those channels.
std::string misfitOf(const TaughtModel& model, Channels channels)
{
    return model.channels == channels
               ? ""
               : "it is " + channels.description() + ", but the classes were taught on a photo that is " +
                     model.channels.description();
}

/// With their sizes and mean colours.
std::vector<Part> partsOf(const std::shared_ptr<LabelMap>& labels, std::size_t count, const PhotoTask& task)
{
    const Photo& photo = task.labelled.photo();
    const PixelFeatures features(ColorSpace::Rgb);
    const std::vector<PartSums> sums =
        measurePixels(photo.withBands(nullptr), features, std::vector<float>(count * features.dimensions()),
                      {labels, std::vector<Color>(count)}, task.control.cancel);
    std::vector<Part> parts(count);
    std::ranges::transform(sums, parts.begin(), [](const PartSums& own) {
        return Part{own.pixels, meanColor(own.color, own.pixels), {}};
    });
    return parts;
}

} // namespace

Run Taught::run(const PhotoTask& task) const
{
    const Stopwatch stopwatch;
    const Photo& photo = task.labelled.photo();
    const auto description = task.labelled.description(task.control.cancel);
    if (const std::string misfit = misfitOf(*model, description->layout().channels); !misfit.empty()) {
        throw Refusal(misfit);
    }
    TaughtLabels found = labelByModel(photo, *description, *model, task.control.cancel);
    const auto labels = std::make_shared<LabelMap>(std::move(found.labels));
    Partition partition{{}, partsOf(labels, model->classes.size(), task)};
    if (task.cleanup != Cleanup()) {
        task.cleanup.applyTo(*labels, photo, partition.colors(), {}, task.control.cancel);
        partition.parts = partsOf(labels, model->classes.size(), task);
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
    const std::string misfit = base.model->isEmpty() ? "" : misfitOf(*base.model, channels);
    if (!base.model->isEmpty() && misfit.empty()) {
        return base.run(task);
    }
    const Photo& photo = task.labelled.photo();
    return {{},
            Partition::ofClusters(ClassMap::blank(photo.width(), photo.height()), {}, {}),
            std::make_shared<TaughtFindings>(base, nullptr),
            misfit.empty() ? "" : "This photo gets no classes: " + misfit + "."};
}

} // namespace swarmseg
