#include "core/workflows/project/photo_input.h"

#include "core/engine/image/opencv_view.h"
#include "core/engine/partition/counting.h"
#include "core/formats/images/mask_reader.h"
#include "core/formats/images/photo_reader.h"
#include "core/formats/images/truth_file.h"

#include <algorithm>
#include <tbb/task_arena.h>
#include <variant>

namespace swarmseg {
namespace {

std::vector<AreaMask> masksOf(const std::vector<Area>& areas, const Photo& photo,
                              const std::stop_token& cancel)
{
    std::vector<AreaMask> masks;
    for (const Area& area : areas) {
        if (const auto* file = std::get_if<LinkedFile>(&area.shape)) {
            file->check();
            masks.push_back(readMask(file->path, photo, cancel));
        } else if (const auto* pixels = std::get_if<Mask>(&area.shape)) {
            masks.push_back(areaMaskOf(*pixels, photo));
        } else {
            masks.push_back(maskOf(std::get<Polygon>(area.shape), photo));
        }
        masks.back().name = area.name;
        masks.back().excluded = area.excluded;
    }
    return masks;
}

Photo withinSome(const Photo& photo, const std::vector<Area>& areas, std::span<const AreaMask> masks)
{
    Photo masked = withinAreas(photo, masks);
    if (masked.countedPixels() > 0 || photo.countedPixels() == 0) {
        return masked;
    }
    if (const auto* file = std::get_if<LinkedFile>(&areas.back().shape)) {
        throw Failure("use the mask", file->path, "it leaves no pixel of the photo");
    }
    throw Failure("That would leave no pixel of the photo to count.");
}

} // namespace

PhotoInput::PhotoInput(const ProjectPhoto& photo, const PhotoInput* earlier, const std::stop_token& cancel)
    : Input(photo)
{
    const PhotoInput* same =
        earlier != nullptr && earlier->marked().source == photo.source && earlier->marked().page == photo.page
            ? earlier
            : nullptr;
    readPixels(same, cancel);
    applyAreas(same != nullptr && same->whole_ == whole_ ? same : nullptr, cancel);
    if (same != nullptr && same->marked().truths == photo.truths) {
        truths_ = same->truths_;
        return;
    }
    for (const LinkedFile& truth : photo.truths) {
        truth.check();
        truths_.push_back(readTruth(truth.path, *counted_));
    }
}

void PhotoInput::readPixels(const PhotoInput* earlier, const std::stop_token& cancel)
{
    if (earlier != nullptr) {
        image_ = earlier->image_;
    } else if (const auto* link = std::get_if<LinkedFile>(&marked().source)) {
        link->check();
        image_ = std::make_shared<Image>(readImage(link->path, {marked().page, cancel}));
    } else {
        image_ = std::make_shared<Image>(*std::get<std::shared_ptr<const Photo>>(marked().source));
    }
    try {
        const bool isAsBefore = earlier != nullptr && (earlier->marked().bands == marked().bands ||
                                                       earlier->bandsForRecipe() == marked().bands);
        const Photo photo = isAsBefore ? earlier->whole().photo() : image_->develop(marked().bands);
        whole_ = earlier != nullptr && &photo.colors() == &earlier->photo().colors()
                     ? earlier->whole_
                     : std::make_shared<PhotoData>(photo);
    } catch (const Refusal& refusal) {
        throw Failure("use", file().empty() ? "the picture" : file(), refusal.what());
    }
}

BandUse PhotoInput::bandsForRecipe() const
{
    const auto* mapping = std::get_if<BandMapping>(&marked().bands);
    if (mapping == nullptr) {
        return marked().bands;
    }
    return image_->bands() != nullptr || photo().bands() != nullptr ? BandUse(image_->mappingOf(*mapping))
                                                                    : AsEightBit();
}

void PhotoInput::applyAreas(const PhotoInput* earlier, const std::stop_token& cancel)
{
    const Photo& all = whole_->photo();
    const std::vector<Area>& areas = marked().areas;
    const std::vector<Area>& searchedAreas = marked().searchedAreas;
    masks_ = masksOf(areas, all, cancel);
    for (const AreaMask& mask : masks_) {
        areaSizes_.push_back(mask.inside.empty() ? 0 : cv::countNonZero(asMat(mask.inside)));
    }
    const bool countsAsSearched = samePixels(areas, searchedAreas);
    if (earlier != nullptr && samePixels(earlier->marked().searchedAreas, searchedAreas)) {
        searched_ = earlier->searched_;
    } else if (searchedAreas.empty()) {
        searched_ = whole_;
    } else if (countsAsSearched) {
        searched_ = std::make_shared<PhotoData>(withinSome(all, areas, masks_));
    } else {
        searched_ =
            std::make_shared<PhotoData>(withinSome(all, searchedAreas, masksOf(searchedAreas, all, cancel)));
    }
    counted_ =
        countsAsSearched ? searched_->sharedPhoto() : std::make_shared<Photo>(withinSome(all, areas, masks_));
    labelled_ = countsAsSearched || covers(searched_->photo(), *counted_) ? searched_ : whole_;
    std::erase_if(masks_, [](const AreaMask& mask) { return mask.name.empty(); });
}

void PhotoInput::requirePixels() const
{
    if (counted_->countedPixels() == 0) {
        throw Failure("segment", file().empty() ? "the picture" : file(),
                      "it is fully transparent or holds no data, so no pixel counts");
    }
}

const GreyHistogram& PhotoInput::greyHistogram(const std::stop_token& cancel) const
{
    const std::scoped_lock lock(histogramMutex_);
    if (greyHistogram_.bins.empty()) {
        // Isolated: while it waits, this thread must not pick up a task that wants the lock it holds.
        tbb::this_task_arena::isolate([&] { greyHistogram_ = greyHistogramOf(*counted_, cancel); });
    }
    return greyHistogram_;
}

const GreyOptimum& PhotoInput::greyOptimum(int k, const std::stop_token& cancel) const
{
    const GreyHistogram& histogram = greyHistogram(cancel);
    const std::scoped_lock lock(optimaMutex_);
    if (!greyOptima_.contains(k)) {
        greyOptima_[k] = greyOptimumOf(histogram, k);
    }
    return greyOptima_[k];
}

std::string PhotoInput::notice() const
{
    return image_->facts().notice();
}

FeatureSpace PhotoInput::featuresFor(const Clusters& search) const
{
    return search.featuresOn(*searched_);
}

std::shared_ptr<const PointSource> PhotoInput::pointsFor(const Clusters& search) const
{
    requirePixels();
    return std::make_shared<PixelPoints>(*searched_, featuresFor(search));
}

bool PhotoInput::sharesSearchesWith(const Input& other) const
{
    return other.isPhoto() && other.asPhoto()->searched_ == searched_;
}

Run PhotoInput::segment(const Settings& settings, const RunControl& control, const EarlierWork& earlier) const
{
    requirePixels();
    if (settings.selectsObjects()) { // An object may well be what the next area is made from.
        return swarmseg::segment(settings.method, {*whole_, *whole_, settings.cleanup, control, earlier});
    }
    Run run;
    try {
        run =
            swarmseg::segment(settings.method, {*searched_, *labelled_, settings.cleanup, control, earlier});
    } catch (const Refusal& refusal) {
        throw Failure("segment", file().empty() ? "the picture" : file(), refusal.what());
    }
    if (!countsAllThatIsLabelled() && run.partition.k() > 0) {
        const FeatureSpace space = run.findings->features();
        cropTo(run.partition, *counted_,
               *labelled_->features(run.partition.hasRegions() ? space.byColor() : space), control.cancel);
    }
    for (const AreaMask& mask : masks_) {
        run.partition.areas.push_back(tallyOf(run.partition, mask));
    }
    return run;
}

std::optional<Partition> PhotoInput::glimpse(const Findings& findings, const Settings& wanted) const
{
    return countsAllThatIsLabelled() ? findings.glimpse(wanted) : std::nullopt;
}

ClassMap PhotoInput::preview(const FeatureSpace& space, std::span<const float> centres) const
{
    return searched_->preview(space, centres);
}

} // namespace swarmseg
