#include "core/workflows/project/project_file.h"

#include "core/engine/base/text.h"
#include "core/formats/classes/classes_json.h"
#include "core/formats/classes/reading_json.h"
#include "core/formats/classes/search_json.h"
#include "core/formats/classes/settings_json.h"
#include "core/formats/counting/count_json.h"
#include "core/workflows/project/project_photos.h"
#include "core/workflows/project/subject_json.h"

#include <QJsonObject>
#include <QJsonValue>
#include <QString>

#include <filesystem>
#include <variant>

namespace swarmseg {
namespace {

constexpr int projectFormat = 4;

Path folderOf(const Path& file)
{
    return std::filesystem::absolute(file).parent_path();
}

QJsonObject namedMethodJson(const Settings& settings)
{
    QJsonObject object = methodJson(settings);
    object["method"] = std::visit([](const auto& method) { return method.name; }, settings.method);
    return object;
}

Settings namedMethodFrom(const QJsonValue& value)
{
    Settings settings = methodFrom(value.toObject());
    if (value["method"] ==
        Selecting::name) { // Of its settings only the clean-up holds, for the method to go back to.
        settings.method = Selecting();
    }
    const char* name = std::visit([](const auto& method) { return method.name; }, settings.method);
    requireThat(value["method"] == name, "the settings of a run are not those of its \"method\"");
    return settings;
}

QJsonObject lineupJson(const Lineup& lineup)
{
    QJsonObject parameters;
    for (const auto& [name, values] : lineup.parameters) {
        parameters[name.c_str()] = parametersJson(algorithmNamed(name), values);
    }
    return {{"comparing", lineup.comparing},
            {"entrants", listJson(lineup.entrants, textJson)},
            {"parameters", parameters},
            {"dropped", listJson(lineup.dropped, textJson)}};
}

Lineup lineupFrom(const QJsonValue& value)
{
    Lineup lineup{value["comparing"].toBool(),
                  listFrom(value["entrants"],
                           [](const QJsonValue& name) { return algorithmNamed(textFrom(name)).name; }),
                  {},
                  listFrom(value["dropped"], textFrom)};
    const QJsonObject parameters = value["parameters"].toObject();
    for (const QString& name : parameters.keys()) {
        lineup.parameters[name.toStdString()] =
            parametersFrom(algorithmNamed(name.toStdString()), parameters[name].toObject());
    }
    return lineup;
}

void replaceLink(Subject& subject, const LinkedFile& broken, const LinkedFile& found)
{
    std::vector<LinkedFile*> links = linksOf(subject); // Chosen first, since `broken` may be one of them.
    std::erase_if(links, [&](const LinkedFile* link) { return *link != broken; });
    for (LinkedFile* link : links) {
        *link = found;
    }
}

SavedProject projectFrom(const QJsonObject& object, const Path& folder)
{
    const QJsonValue batch = object["batch"];
    const Project photos = subjectFrom(object, folder);
    const Project project{
        photos.subject,
        namedMethodFrom(object["current"]),
        listFrom(object["other_methods"],
                 [](const QJsonValue& each) { return namedMethodFrom(each).method; }),
        lineupFrom(object["lineup"]),
        listFrom(object["kept_runs"], namedMethodFrom),
        classesFrom(object["classes"]),
        selectionFrom(object["selection"]),
        scaleFrom(object["scale"]),
        {pathFrom(batch["photos"], folder), pathFrom(batch["recipe"], folder),
         pathFrom(batch["results"], folder), batch["labels"].toBool()},
        listFrom(object["recipe_files"], [&](const QJsonValue& file) { return pathFrom(file, folder); }),
        photos.corrections,
        photos.otherPhotos,
        photos.photoIndex,
        photos.objects,
        {object["counting"]["on"].toBool() && photos.photo() != nullptr, countPlanFrom(object["counting"])}};
    requireThat(std::ranges::all_of(paintedClasses(project),
                                    [&](ClassId id) { return project.classes.lasting.contains(id); }),
                "a stroke refers to a class that it does not have");
    const Settings selectedRun = namedMethodFrom(object["selected_run"]);
    const auto selects = std::mem_fn(&Settings::selectsObjects);
    requireThat(selects(selectedRun) == project.isSelecting() &&
                    std::ranges::none_of(project.keptRuns, selects) &&
                    std::ranges::none_of(project.otherMethods,
                                         [&](const Method& method) { return selects(Settings{method}); }) &&
                    (project.photo() != nullptr || !project.isSelecting()),
                "a selection can only be the current method, on a photo");
    requireThat(selectedRun.isTaught() == project.isTeaching() &&
                    std::ranges::none_of(project.keptRuns, &Settings::isTaught) &&
                    (project.photo() != nullptr || !project.isTeaching()),
                "taught classes need a photo, and their run cannot be kept");
    return {project, selectedRun, listFrom(object["searches"], searchFrom),
            pathFrom(object["copy_of"], folder)};
}

} // namespace

std::shared_ptr<const SearchResult> SavedProject::searchFor(const Settings& settings) const
{
    return searchAmong(searches, settings);
}

void SavedProject::relink(const LinkedFile& broken, const Path& replacement)
{
    const LinkedFile found = LinkedFile::to(replacement);
    if (found.checksum != broken.checksum && broken.path == fileOf(project.subject)) {
        project.classes.grid = {};
        project.selection = {};
        if (project.photo() == nullptr) {
            searches.clear();
        }
    }
    replaceLink(project.subject, broken, found);
}

void SavedProject::move(const LinkedFile& broken, const Path& path)
{
    replaceLink(project.subject, broken, {path, broken.checksum});
}

void SavedProject::drop(const LinkedFile& broken)
{
    if (const std::size_t gone = project.photoIndex; broken.path == fileOf(project.subject)) {
        turnToPhoto(project, (gone + 1) % photoCount(project));
        removePhoto(project, gone);
        searches.clear();
    } else if (ProjectPhoto* photo = project.photo()) {
        const auto isBroken = [shape = decltype(Area::shape)(broken)](const Area& area) {
            return area.shape == shape;
        };
        std::erase_if(photo->areas, isBroken);
        std::erase_if(photo->searchedAreas, isBroken);
        std::erase(photo->truths, broken);
    }
}

bool isProjectName(const Path& file)
{
    return lowerCaseExtension(file) == projectExtension;
}

void checkProjectName(const Path& file)
{
    if (!isProjectName(file)) {
        throw InvalidSetting("The name of a project must end in .swarmseg, but " + inQuotes(file.string()) +
                             " does not.");
    }
}

void writeProject(const Path& file, const SavedProject& saved)
{
    const Project& project = saved.project;
    checkProjectName(file);
    checkOutputs({file}, Project{project.subject}.linkedFiles()); // No other photo can have a project's name.
    const Path folder = folderOf(file);
    const BatchPlan& batch = project.batch;
    QJsonObject object = subjectJson(project, folder);
    object["swarmseg_project"] = projectFormat;
    object["current"] = namedMethodJson(project.settings);
    object["other_methods"] =
        listJson(project.otherMethods, [](const Method& each) { return namedMethodJson({each}); });
    object["lineup"] = lineupJson(project.lineup);
    object["kept_runs"] = listJson(project.keptRuns, namedMethodJson);
    object["classes"] = classesJson(project.classes);
    object["selection"] = selectionJson(project.selection);
    object["scale"] = scaleJson(project.scale);
    object["batch"] = QJsonObject{{"photos", pathJson(batch.photos, folder)},
                                  {"recipe", pathJson(batch.recipe, folder)},
                                  {"results", pathJson(batch.results, folder)},
                                  {"labels", batch.labels}};
    QJsonObject counting = countPlanJson(project.counting.plan);
    counting["on"] = project.counting.isOn;
    object["counting"] = counting;
    object["recipe_files"] =
        listJson(project.recipeFiles, [&](const Path& each) { return pathJson(each, folder); });
    object["selected_run"] = namedMethodJson(saved.selectedRun);
    object["searches"] = listJson(saved.searches, [](const auto& search) { return searchJson(*search); });
    if (!saved.copyOf.empty()) {
        object["copy_of"] = pathJson(saved.copyOf, folder);
    }
    writeText(file, toText(object));
}

SavedProject readProject(const Path& file)
{
    SavedProject saved;
    readVersionedJson(file, "project", projectFormat,
                      [&](const QJsonObject& object) { saved = projectFrom(object, folderOf(file)); });
    return saved;
}

SavedProject projectFor(const Path& file, const TableOptions& options)
{
    if (!isProjectName(file)) {
        return {{subjectOf({file}, options)}};
    }
    SavedProject saved = readProject(file);
    if (auto* table = std::get_if<ProjectTable>(&saved.project.subject);
        table != nullptr && options != TableOptions()) {
        table->options = {options.classColumn ? options.classColumn : table->options.classColumn,
                          options.standardize || table->options.standardize};
        saved.searches.clear();
    }
    return saved;
}

} // namespace swarmseg
