#include "core/workflows/project/project.h"

#include "core/workflows/comparison/race.h"
#include "core/workflows/project/photo_input.h"
#include "core/workflows/project/project_photos.h"

#include <filesystem>
#include <tuple>
#include <utility>

namespace swarmseg {
namespace {

Clusters searchWithoutPins(Clusters search)
{
    search.pins.clear();
    return search;
}

} // namespace

void BatchPlan::followPhotos(const std::vector<Path>& places)
{
    photos.clear();
    if (results.empty()) {
        std::error_code ignored;
        const Path first = resolvedIn(std::filesystem::current_path(), places.front());
        results = (std::filesystem::is_directory(first, ignored) ? first : first.parent_path()) / "results";
    }
}

std::vector<std::string> usualEntrants()
{
    return {"swap", "kmeans", "aco", "bat", "cuckoo", "firefly"};
}

PaintLayer Project::paint() const
{
    const auto found = photo() != nullptr ? corrections.find(photo()->page) : corrections.end();
    return found != corrections.end() ? found->second.paint() : PaintLayer();
}

std::vector<CountMark> Project::countMarks() const
{
    const auto found = photo() != nullptr ? corrections.find(photo()->page) : corrections.end();
    std::vector<CountMark> marks =
        found != corrections.end() ? found->second.countMarks() : std::vector<CountMark>();
    std::erase_if(marks, [&](const CountMark& mark) { return mark.classes != countedClasses(); });
    return marks;
}

void Project::editCountMarks(const std::function<void(std::vector<CountMark>&)>& edit)
{
    std::vector<CountMark> own = countMarks();
    edit(own);
    Corrections& ofPage = corrections[photo()->page];
    std::vector<CountMark> all = ofPage.countMarks();
    std::erase_if(all, [&](const CountMark& mark) { return mark.classes == countedClasses(); });
    for (const CountMark& mark : own) {
        all.push_back({mark.kind, mark.path, countedClasses()});
    }
    ofPage.setCountMarks(all);
    dropSpentStrokes(corrections);
}

MarkedObjects Project::openObjects() const
{
    const auto found = photo() != nullptr ? objects.find(photo()->page) : objects.end();
    return found != objects.end() ? found->second : MarkedObjects();
}

void Project::editObjects(const std::function<void(MarkedObjects&)>& edit)
{
    edit(objects[photo()->page]);
    std::erase_if(objects, [](const auto& ofPage) { return ofPage.second == MarkedObjects(); });
}

void Project::addMark(const Mark::Shape& shape, bool keeps)
{
    const Mark mark{shape, keeps, activeObjects().back()};
    editObjects([&](MarkedObjects& marked) { marked.addMark(mark); });
}

std::vector<Path> Project::linkedFiles() const
{
    return photo() != nullptr ? filesOf(photosOf(*this)) : std::vector{fileOf(subject)};
}

std::vector<Path> Project::filesOfOpenSubject() const
{
    std::vector<Path> paths = recipeFiles;
    Subject linked = subject;
    std::ranges::transform(linksOf(linked), std::back_inserter(paths), &LinkedFile::path);
    if (!batch.recipe.empty()) {
        paths.push_back(batch.recipe);
    }
    return paths;
}

std::vector<Path> Project::files() const
{
    std::vector<Path> paths = filesOfOpenSubject();
    paths.append_range(filesOf(*otherPhotos));
    return paths;
}

Project Project::movedOnTo(Subject next) const
{
    Project project{.subject = std::move(next), .lineup = lineup};
    // Or the classes of the next photo would overwrite the results of a folder that it has nothing to do
    // with.
    const Path fromBatch = fileOf(project.subject).lexically_relative(batch.photos);
    if (photo() == nullptr || !batch.recipe.empty() || (!fromBatch.empty() && *fromBatch.begin() != "..")) {
        project.batch = batch;
    }
    if (const auto* clusters = lastUsed<Clusters>()) {
        Clusters carried = searchWithoutPins(*clusters);
        if (!otherPhotos->empty() && carried.features.positionWeight == 0) { // That was for their sake.
            carried.features.positionWeight.reset();
        }
        project.settings.method = carried;
    }
    if (const auto* regions = lastUsed<Regions>()) {
        const Regions carried{searchWithoutPins(regions->base), regions->options};
        project.otherMethods = {carried};
        if (std::holds_alternative<Regions>(settingsWithClasses().method) && project.photo() != nullptr) {
            project.switchTo(carried);
        }
    }
    project.setTeaching(settingsWithClasses().find<Teaching>() != nullptr && project.photo() != nullptr);
    project.setSelecting(isSelecting() && project.photo() != nullptr);
    project.counting.isOn = counting.isOn && counting.plan.classes.empty() && project.photo() != nullptr;
    return project;
}

bool Project::differsInWorkFrom(const Project& other) const
{
    const auto workOf = [](const Project& project) {
        return std::tuple(project.settingsWithClasses().searchOrOrigin().pins, project.keptRuns,
                          project.classes.lasting, project.scale, project.counting.plan,
                          project.photo() != nullptr ? project.batch : BatchPlan());
    };
    const auto sameWork = [](const Shared<PhotoEntry>& first, const Shared<PhotoEntry>& second) {
        return first == second ||
               (fileOf(first->photo) == fileOf(second->photo) && first->photo.areas == second->photo.areas &&
                first->corrections == second->corrections && first->objects == second->objects);
    };
    // One click selects a region again, but many clicks are work.
    return workOf(*this) != workOf(other) ||
           !std::ranges::equal(photosOf(*this), photosOf(other), sameWork) ||
           (selection.regionCount > 1 && selection.pieces != other.selection.pieces);
}

const FixedCentres* Project::lastFixedCentres() const
{
    const auto* current = settings.find<FixedCentres>();
    for (auto method = otherMethods.rbegin(); current == nullptr && method != otherMethods.rend(); ++method) {
        current = std::visit([](const auto& each) { return groupIn<const FixedCentres>(each); }, *method);
    }
    return current;
}

void Project::switchTo(Method method)
{
    otherMethods.push_back(std::exchange(settings.method, std::move(method)));
    std::erase_if(otherMethods, [&](const Method& other) {
        return other.index() == settings.method.index() ||
               std::holds_alternative<Selecting>(other); // That has no settings to remember.
    });
}

Settings Project::settingsWithClasses() const
{
    if (!isSelecting()) {
        return settings;
    }
    return {otherMethods.empty() ? Clusters() : otherMethods.back(), settings.cleanup};
}

void Project::setSelecting(bool on)
{
    if (on != isSelecting()) {
        switchTo(on ? Selecting() : settingsWithClasses().method);
    }
}

void Project::setTeaching(bool on)
{
    setSelecting(false);
    if (on != isTeaching()) {
        const auto last = std::ranges::find_last_if(
            otherMethods, [on](const Method& method) { return Settings{method}.isTaught() == on; });
        const Method fresh = on ? Method(Teaching()) : Clusters();
        switchTo(last.empty() ? fresh : last.front());
    }
}

void Project::setRegions(bool on)
{
    setTeaching(false);
    if (on == (settings.find<RegionOptions>() != nullptr)) {
        return;
    }
    if (const auto* fixed = settings.find<FixedCentres>()) {
        const auto* last = lastUsed<FixedRegions>();
        switchTo(on ? Method(FixedRegions{*fixed, last != nullptr ? last->options : RegionOptions()})
                    : *fixed);
        return;
    }
    const Clusters search = settings.searchOrOrigin();
    if (on) {
        switchTo(lastUsed<Regions>() != nullptr ? *lastUsed<Regions>() : regionsOn(search));
    } else {
        switchTo(lastUsed<Clusters>() != nullptr ? *lastUsed<Clusters>() : Clusters());
    }
    settings.find<Clusters>()->pins = search.pins;
}

void Project::setFixedCentres(bool on)
{
    setTeaching(false);
    const FixedCentres* fixed = lastFixedCentres();
    if (fixed == nullptr || on == (settings.find<FixedCentres>() != nullptr)) {
        return;
    }
    const auto* regions = settings.find<RegionOptions>();
    if (on) {
        switchTo(regions != nullptr ? Method(FixedRegions{*fixed, *regions}) : *fixed);
    } else if (regions != nullptr) {
        switchTo(lastUsed<Regions>() != nullptr ? *lastUsed<Regions>() : regionsOn());
    } else {
        switchTo(lastUsed<Clusters>() != nullptr ? *lastUsed<Clusters>() : Clusters());
    }
}

void Project::setAlgorithm(const std::string& name)
{
    Clusters& search = *settings.find<Clusters>();
    lineup.parameters[search.algorithm] = search.parameters;
    search.algorithm = name;
    search.parameters = lineup.parameters[name];
    std::erase(lineup.dropped, search.title());
    if (lineup.comparing && !std::ranges::contains(lineup.entrants, name)) {
        lineup.entrants.push_back(name);
    }
}

void Project::setPolish(bool on)
{
    const auto set = [on, name = polishParameter().name](ParameterValues& values) {
        values.erase(name);
        if (!on) {
            values[name] = 0;
        }
    };
    set(settings.find<Clusters>()->parameters);
    for (const Algorithm& algorithm : algorithms()) {
        set(lineup.parameters[algorithm.name]);
    }
}

std::vector<Settings> Project::entrantSettings() const
{
    std::vector<Settings> all;
    for (const std::string& name : lineup.entrants) {
        Clusters& search = *all.emplace_back(settings).find<Clusters>();
        if (name != search.algorithm) {
            search.algorithm = name;
            search.parameters =
                lineup.parameters.contains(name) ? lineup.parameters.at(name) : ParameterValues();
        }
    }
    return all;
}

Settings Project::withMarks(Settings plain) const
{
    if (auto* selecting = plain.find<Selecting>()) {
        *selecting = openObjects().method();
    }
    return plain;
}

std::vector<Settings> Project::liveRuns() const
{
    std::vector<Settings> runs;
    if (lineup.comparing && settings.find<Clusters>() != nullptr) {
        runs = lineUp(entrantSettings());
        std::erase_if(
            runs, [&](const Settings& each) { return std::ranges::contains(lineup.dropped, each.title()); });
    }
    return runs.empty() ? std::vector{withMarks(settings)} : runs;
}

void Project::setAreas(std::vector<Area> areas)
{
    ProjectPhoto& marked = *photo();
    if (!classes.isEdited() && !samePixels(marked.areas, areas)) {
        marked.searchedAreas = areas;
    }
    marked.areas = std::move(areas);
}

void Project::noteRecipeFiles(const std::vector<Path>& read)
{
    for (const Path& file : read) {
        if (const Path whole = resolvedIn(std::filesystem::current_path(), file);
            !std::ranges::contains(recipeFiles, whole)) {
            recipeFiles.push_back(whole);
        }
    }
}

void Project::takeBandsOf(const Recipe& recipe)
{
    photo()->bands = recipe.bandsInPlaceOf(photo()->bands);
}

void Project::setBands(const BandMapping& mapping)
{
    if (settingsWithClasses().isFixed()) {
        throw InvalidSetting(
            "The bands and their ranges are those of the recipe or the palette while it is in use.");
    }
    photo()->bands = mapping;
    std::erase_if(otherMethods, [](const Method& method) { return Settings{method}.isFixed(); });
    std::erase_if(keptRuns,
                  [](const Settings& kept) { return kept.isFixed() || !kept.searchOrOrigin().pins.empty(); });
    settings.unpinAll();
    if (!settings.hasCentres()) { // Likewise for the methods that the user may go back to.
        for (Method& method : otherMethods) {
            Settings resting{method};
            resting.unpinAll();
            method = resting.method;
        }
    }
}

void Project::showOwnRecipe(const Recipe& recipe, const PhotoInput& input)
{
    const Classes before = classes;
    const std::vector<ClassId> selected = selection.ids;
    takeRecipe(recipe, input, classesInUse(*this));
    selection.ids = selected;
    if (recipe.settings.find<RegionOptions>() !=
        nullptr) { // The recipe must decide about every piece itself.
        return;
    }
    for (const auto& [key, id] : before.classOfUnit) {
        classes.classOfUnit.try_emplace(key, classes.lasting.contains(id) ? id : 0);
    }
}

void Project::useRecipe(const Recipe& recipe, const PhotoInput& input)
{
    const std::map<ClassId, LastingClass> before = classes.lasting;
    const std::set<ClassId> inUse = classesInUse(*this);
    takeRecipe(recipe, input, {});
    if (inUse.empty()) {
        return;
    }
    // First to numbers that neither side has, so that no two classes are mixed on the way.
    auto next = static_cast<ClassId>(std::max(*inUse.rbegin(), recipe.classes.back().id) + 1);
    for (const ClassId id : inUse) {
        renumberMarks(*this, id, next);
        classes.lasting[next++] = {before.at(id).style, before.at(id).meanColor};
    }
    for (auto id = static_cast<ClassId>(next - inUse.size()); id < next; ++id) {
        const std::string name = classes.lasting.at(id).style.name;
        const auto namesake =
            std::ranges::find(recipe.classes, name, [](const RecipeClass& each) { return each.style.name; });
        if (!name.empty() && namesake != recipe.classes.end()) {
            renumberMarks(*this, id, namesake->id);
            classes.lasting.erase(id);
        }
    }
}

void Project::takeRecipe(const Recipe& recipe, const PhotoInput& input, const std::set<ClassId>& inUse)
{
    switchTo(recipe.settings.method);
    // Earlier models are of the classes that are about to go. One that has strokes is learnt from them again.
    std::erase_if(otherMethods, [](const Method& method) { return std::holds_alternative<Taught>(method); });
    for (Method& method : otherMethods) {
        if (auto* teaching = std::get_if<Teaching>(&method)) {
            *teaching = {.options = teaching->options};
        }
    }
    if (!recipe.isPalette()) {
        settings.cleanup = recipe.settings.cleanup;
    }
    classes = recipe.toClassesOn(input.whole(), inUse);
    selection = {};
    scale = std::holds_alternative<OwnCalibration>(recipe.scale) ? scale : recipe.scale;
}

} // namespace swarmseg
