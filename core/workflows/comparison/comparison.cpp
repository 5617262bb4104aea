#include "core/workflows/comparison/comparison.h"

#include "core/engine/base/text.h"
#include "core/engine/classes/corrected_legend.h"
#include "core/engine/image/band_sums.h"
#include "core/engine/optimizers/agent.h"
#include "core/formats/classes/recipe_file.h"
#include "core/workflows/comparison/naming.h"
#include "core/workflows/project/photo_input.h"
#include "core/workflows/project/table_input.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

namespace swarmseg {
namespace {

/// For each class, the mean of each band; none for a class without pixels.
std::vector<std::vector<double>> meansByClass(const Legend& legend, const BandSums& byId)
{
    std::vector<std::vector<double>> means;
    for (const ShownClass& shown : legend.classes) {
        const Eigen::ArrayXd sums = byId.row(shown.id);
        const Eigen::Index bands = sums.size() - 1;
        const Eigen::ArrayXd own = sums.head(sums[bands] > 0 ? bands : 0) / sums[bands];
        means.emplace_back(own.begin(), own.end());
    }
    return means;
}

/// Painting can shrink the box around a region, which only a look at every pixel shows.
void measureFootprints(Legend& legend, const ClassMap& labels, const Photo& photo)
{
    PieceMap map(photo.width(), photo.height());
    for (int y = 0; y < map.height(); ++y) {
        labels.readRow(y, std::span(map.row(y), map.width()));
    }
    const std::vector<Footprint> footprints = footprintsOf(photo, map, labels.classCount());
    for (ShownClass& shown : legend.classes) {
        shown.footprint = footprints[shown.id - 1];
    }
}

} // namespace

std::optional<Scores> scoresOf(const Run& run, const std::optional<ClassMap>& known)
{
    if (!known) {
        return std::nullopt;
    }
    const Overlap overlap = overlapOf(run.partition.labels, *known);
    return Scores{accuracy(overlap), fMeasure(overlap), adjustedRand(overlap)};
}

std::optional<ClassMap> knownClassesOf(const Input& input)
{
    return input.isPhoto() ? std::nullopt : input.asTable()->data().truth();
}

std::optional<std::string> Contender::indexName() const
{
    const auto* search = settings.find<Clusters>();
    return search != nullptr ? search->needs().index : std::nullopt;
}

bool sameProblem(const Run& first, const Run& second)
{
    return first.partition.k() == second.partition.k() &&
           first.findings->features() == second.findings->features() &&
           first.settings.cleanup == second.settings.cleanup && !first.partition.hasRegions() &&
           !second.partition.hasRegions();
}

Comparison Comparison::of(const Project& project, std::shared_ptr<const Input> input,
                          const std::vector<std::shared_ptr<const Run>>& runs)
{
    Comparison comparison{std::move(input)};
    comparison.follow(project);
    for (std::size_t index = 0; index < runs.size(); ++index) {
        const Run& run = *runs[index];
        comparison.contenders.push_back({.kept = std::ranges::contains(project.keptRuns, run.settings)});
        if (sameProblem(run, *runs.front()) &&
            run.partition.sse() < runs[comparison.selected]->partition.sse()) {
            comparison.selected = index;
        }
    }
    for (std::size_t index = 0; index < runs.size(); ++index) {
        comparison.finish(index, runs[index]);
    }
    comparison.update();
    comparison.measure();
    return comparison;
}

bool Comparison::isFinished() const
{
    return std::ranges::all_of(contenders, [](const Contender& each) { return each.run != nullptr; });
}

std::shared_ptr<const Count> Comparison::count(const std::stop_token& cancel) const
{
    return countObjects(CountTask::of(*this), lastCount, cancel);
}

Provenance Comparison::provenance() const
{
    const Run* run =
        contenders.empty() || isOfObjects() || !input->isPhoto() ? nullptr : contenders[selected].run.get();
    return {run != nullptr ? recipeIdOf(Recipe::of(*run, legendWithoutSelection(selected), classes)) : ""};
}

std::shared_ptr<const Photo> Comparison::picture() const
{
    return isOfObjects() ? input->asPhoto()->whole().sharedPhoto() : input->illustration();
}

std::vector<Path> Comparison::protectedFiles() const
{
    std::vector<Path> files = filesOf(*otherPhotos);
    files.append_range(sourceFiles);
    return files;
}

std::span<const ClassMap> Comparison::truths() const
{
    return input && input->isPhoto() ? std::span(input->asPhoto()->truths()) : std::span<const ClassMap>();
}

std::string Comparison::baseOfShares(std::size_t index) const
{
    if (!input->isPhoto()) {
        return "rows";
    }
    std::vector<std::string> leftOut;
    for (const ShownClass& shown : contenders[index].legend.classes) {
        if (shown.style.leftOut && (!shown.units.empty() || shown.size > 0)) {
            leftOut.push_back(shown.name());
        }
    }
    constexpr std::size_t maxNames = 4;
    if (leftOut.size() > maxNames) {
        leftOut = {std::to_string(leftOut.size()) + " classes"};
    }
    if (const Contender& own = contenders[index]; own.run && own.legend.size() < own.run->partition.size()) {
        leftOut.emplace_back("what was erased");
    }
    const Photo& photo = *picture();
    return std::string(photo.hasAlpha() ? "visible pixels" : "pixels") +
           (photo.isMasked() ? " in the counted area" : "") +
           (leftOut.empty() ? "" : ", without " + listed(leftOut));
}

std::string Comparison::noticeOf(std::size_t index) const
{
    const Contender& contender = contenders[index];
    std::vector<std::string> lost;
    for (const ShownClass& shown : contender.legend.classes) {
        if (shown.units.empty() && !shown.style.leftOut && !contender.kept &&
            contender.settings.hasCentres() &&
            std::ranges::find(classes.grid.points, shown.id) != classes.grid.points.end()) {
            lost.push_back(shown.name());
        }
    }
    std::string notice = contender.run->notice;
    if (!lost.empty()) {
        notice += std::string(notice.empty() ? "" : " ") + "With these settings no " +
                  (contender.legend.ofRegions ? "region" : "cluster") + " matches " + listed(lost) +
                  (contender.legend.ofRegions ? ". Raise Detail." : ". Raise k, or pin its colour.");
    }
    return joinSentences({notice, doubtOfScale()});
}

double Comparison::pixelAspect() const
{
    const ImageFacts& facts = picture()->facts();
    const auto& density = std::holds_alternative<ByDpi>(scaleChoice) ? facts.dpi : facts.calibration;
    return density && !std::holds_alternative<GivenScale>(scaleChoice) ? density->down / density->across : 1;
}

std::string Comparison::doubtOfScale() const
{
    return input->isPhoto() ? scaleOf(scaleChoice, input->asPhoto()->photo().facts()).doubt : "";
}

Legend Comparison::measuredLegend(std::size_t index) const
{
    Legend legend = contenders[index].legend;
    const PhotoInput* photo = input->asPhoto();
    if (photo == nullptr) {
        return legend;
    }
    const ClassMap labels = legend.labelsWithLeftOut(contenders[index].run->partition);
    if (legend.ofRegions && !paint.empty() && !isOfObjects()) {
        measureFootprints(legend, labels, photo->photo());
    }
    const MappedBands* mapped = photo->photo().bands();
    if (mapped == nullptr) {
        return legend;
    }
    legend.bandNames = mapped->mapping.names;
    const auto means = meansByClass(legend, bandSumsOf(*mapped->bands, labels));
    for (std::size_t place = 0; place < means.size(); ++place) {
        legend.classes[place].bandMeans = means[place];
    }
    for (std::size_t area = 0; area < legend.areas.size(); ++area) {
        legend.areas[area].bandMeans =
            meansByClass(legend, bandSumsOf(*mapped->bands, labels, &photo->namedAreas()[area]));
    }
    return legend;
}

Legend Comparison::legendWithoutSelection(std::size_t index) const
{
    return isOfObjects() ? contenders[index].legend : legendOf(contenders[index].run->partition, {});
}

Legend Comparison::legendOf(const Partition& partition, const Selection& picked) const
{
    const Legend legend = classes.legendOf(partition, picked);
    return input->isPhoto() ? corrected(legend, partition, paint, input->asPhoto()->namedAreas()) : legend;
}

void Comparison::follow(const Project& project)
{
    const bool sameClasses = classes == project.classes && paint == project.paint();
    if (!sameClasses) {
        classes = project.classes;
        paint = project.paint();
    }
    selection = project.selection;
    objects = project.openObjects();
    countPlan = project.countPlanInUse();
    countMarks = project.countMarks();
    scaleChoice = project.scale;
    scale = input && input->isPhoto() ? scaleOf(scaleChoice, input->asPhoto()->photo().facts()).scale
                                      : std::nullopt;
    sourceFiles = project.filesOfOpenSubject();
    otherPhotos = project.otherPhotos;
    for (std::size_t index = 0; index < contenders.size(); ++index) {
        Contender& contender = contenders[index];
        if (contender.run && (!sameClasses || index == selected)) {
            showClasses(index, contender.run->partition);
            contender.likeness = sameClasses ? contender.likeness : std::nullopt;
        }
    }
}

void Comparison::select(std::size_t index)
{
    for (const std::size_t changed : {std::exchange(selected, index), index}) {
        if (changed < contenders.size() && contenders[changed].run) {
            showClasses(changed, contenders[changed].run->partition);
        }
    }
}

void Comparison::finish(std::size_t index, const std::shared_ptr<const Run>& run)
{
    contenders[index] = {.settings = run->settings,
                         .run = run,
                         .kept = contenders[index].kept,
                         .scores = scoresOf(*run, knownClassesOf(*input))};
    showClasses(index, run->partition);
}

void Comparison::showClasses(std::size_t index, const Partition& partition)
{
    Contender& contender = contenders[index];
    contender.legend = !contender.settings.selectsObjects()
                           ? legendOf(partition, index == selected ? selection : Selection())
                           : objects.legendOf(partition, selection.objects,
                                              input->asPhoto()->whole().photo().countedPixels());
    contender.classes = input->onIllustration(contender.legend.labelsOf(partition));
}

void Comparison::update()
{
    std::vector<Settings> settings(contenders.size());
    std::ranges::transform(contenders, settings.begin(), &Contender::settings);
    const std::vector<std::string> titles = titlesOf(settings);
    const ClassMap* reference = nullptr;
    for (std::size_t index = 0; index < contenders.size(); ++index) {
        Contender& contender = contenders[index];
        contender.title = titles[index];
        if (contender.classes && reference != nullptr) {
            contender.matched = matchOnSample(*contender.classes, *reference);
        } else if (contender.classes) {
            reference = &*contender.classes;
            contender.matched.resize(reference->classCount() + 1);
            std::ranges::iota(contender.matched, 0);
        }
    }
}

void Comparison::measure(const std::stop_token& cancel)
{
    for (std::size_t index = 0; index < contenders.size(); ++index) {
        Contender& own = contenders[index];
        const Contender& other = contenders[selected];
        if (index != selected && own.run && other.run) {
            const Overlap overlap =
                overlapOf(own.run->partition.labels, other.run->partition.labels, 1, cancel);
            own.agreement = {adjustedRand(overlap), 1 - accuracy(overlap)};
        }
        if (own.run && !own.likeness && !truths().empty()) {
            own.likeness =
                likenessOf(legendWithoutSelection(index).labelsOf(own.run->partition), truths(), cancel);
        }
    }
}

} // namespace swarmseg
