#include "app/cli/common_options.h"
#include "app/cli/mark_options.h"
#include "app/cli/one_photo.h"
#include "app/cli/run_text.h"
#include "app/cli/subcommands.h"
#include "app/cli/terminal.h"
#include "core/engine/base/text.h"
#include "core/engine/selection/selector.h"
#include "core/workflows/project/photo_input.h"
#include "core/workflows/project/recipe_trial.h"

#include <CLI/CLI.hpp>
#include <tbb/parallel_for_each.h>

namespace swarmseg::cli {
namespace {

struct SelectOptions {
    std::string input;
    MarkOptions marks;
    std::optional<std::string> object;
    std::optional<int> grow; ///< Of the object as it is in the end.
    std::optional<int> feather;
    bool invert = false;
    bool crop = false;
    std::map<std::string, std::string> exports; ///< By the name of the export.
    std::string savedProject;
    std::optional<ScaleChoice> scale;
    BandRequest bands;
    OutputOptions output;

    const Export& exportFor(const std::string& name) const
    {
        return exportNamed(name == "placed-object" && crop ? "object" : name);
    }
};

/// Makes the object of that name the one that gets the marks.
void activateObject(const std::string& name, bool mayAdd, Project& project)
{
    project.editObjects([&](MarkedObjects& marked) {
        const auto named = std::ranges::find(marked.objects, name,
                                             [](const auto& entry) { return entry.second.style.name; });
        ClassId id = named != marked.objects.end() ? named->first : 1;
        if (named == marked.objects.end() && marked != MarkedObjects()) {
            if (!mayAdd) {
                throw InvalidSetting(
                    "There is no object " + inQuotes(name) + ", only " +
                    join(marked.objects, ", ",
                         [](const auto& entry) { return inQuotes(entry.second.style.name); }) +
                    ". To add it, give some marks.");
            }
            id = marked.add();
        }
        marked.objects.at(id).style.name = name;
        project.selection.objects = {id};
    });
}

void takeMarks(const SelectOptions& options, const Photo& photo, Project& project)
{
    if (options.object) {
        activateObject(*options.object, !options.marks.empty() || options.invert, project);
    }
    options.marks.applyTo(project, photo);
    if (options.invert) {
        project.addMark(Inversion());
    }
    project.editObjects([&, id = project.activeObjects().back()](MarkedObjects& marked) {
        EdgeFinish& finish = marked.objects.at(id).finish;
        finish = {options.grow.value_or(finish.grow), options.feather.value_or(finish.feather)};
    });
    const Marks marks = project.openObjects().marks;
    if (std::ranges::none_of(marks, [](const Shared<Mark>& mark) { return mark->keeps; })) {
        throw InvalidSetting(
            "Nothing marks the object. Give --on, --box, --lasso, or --strokes with some pixels of value 1.");
    }
}

/// Those of the marks from `first` on, but for the last, whose notice is the run's.
void printNoticesOfMarks(const FoundObjects& found, std::size_t first)
{
    const Marks& marks = found.method.marks;
    for (std::size_t count = first + 1; count < marks.size(); ++count) {
        printNotice(found.selector->after({marks.begin(), marks.begin() + static_cast<std::ptrdiff_t>(count)})
                        ->notice);
    }
}

void select(const SelectOptions& options)
{
    SavedProject saved = projectFor(options.input);
    Project& project = saved.project;
    if (project.photo() == nullptr) {
        throw Failure("select in", options.input, "it is a table, and not a photo");
    }
    project.setSelecting(true);
    saved.selectedRun = project.settings;
    if (!options.bands.isEmpty()) { // A search would now see other values.
        saved.searches.clear();
    }
    std::vector<Path> files;
    files.reserve(options.exports.size());
    for (const auto& [name, target] : options.exports) {
        files.push_back(checkedTarget(options.exportFor(name), target));
    }
    std::vector<Path> inputs = project.files();
    inputs.append_range(options.marks.files());
    checkNames(files, options.savedProject, options.input, inputs);

    Laps laps;
    const std::shared_ptr<const Input> input = openWhileWorkersStart(options.bands, project);
    laps.note("load");
    const Photo& photo = input->asPhoto()->whole().photo();
    project.scale = options.scale ? madeOn(*options.scale, photo.facts()) : project.scale;
    const std::size_t earlierMarks = project.openObjects().marks.size();
    takeMarks(options, photo, project);
    const ExportJob job{reopen(saved, {}, input.get())};
    laps.note("segment");
    printNotice(input->notice());
    printNoticesOfMarks(*job.selected().run->objects(), earlierMarks);

    const bool cutsOut = options.exports.contains("placed-object") || options.exports.contains("matte");
    if (cutsOut && job.selected().legend.find(project.activeObjects().back())->size == 0) {
        throw Failure(
            joinSentences({job.selected().run->notice, "Nothing is selected, so nothing was written."}));
    }
    tbb::parallel_for_each(
        options.exports, [&](const auto& entry) { options.exportFor(entry.first).write(entry.second, job); });
    if (!options.savedProject.empty()) {
        writeProject(options.savedProject, saved);
    }
    laps.note("save");
    printResults(job.comparison, options.output.json(), laps.timing);
}

} // namespace

void addSelect(CLI::App& app)
{
    const auto options = std::make_shared<SelectOptions>();
    CLI::App* command = app.add_subcommand("select", "Cut out an object, from clicks, a box or strokes.");
    command->add_option("PHOTO", options->input, "A photo, or a project whose objects to go on with.")
        ->type_name("")
        ->required();
    options->marks.addTo(*command);
    const auto addDistance = [&](const std::string& name, std::optional<int>& value, int lowest,
                                 const std::string& help) {
        const Parameter parameter = Parameter::integer(name, "", 0, lowest, EdgeFinish::maxDistance, "");
        command
            ->add_option_function<std::string>(
                "--" + name,
                [&value, parameter](const std::string& text) {
                    value = static_cast<int>(parameter.parse(text));
                },
                wrapped(help))
            ->type_name("PX")
            ->trigger_on_parse();
    };
    const auto invert = [options] {
        options->invert = true;
        options->grow = options->grow ? std::optional(-*options->grow) : std::nullopt;
    };
    command->add_flag_callback("--invert", invert, "Take all but the object.")->trigger_on_parse();
    addDistance("grow", options->grow, -EdgeFinish::maxDistance,
                "Move the border outward by up to 100 pixels, or inward if negative.");
    addDistance("feather", options->feather, 0, "Blur the alpha over up to 100 pixels on each side.");
    command
        ->add_option("--object", options->object,
                     wrapped("The name of the object to work on. In a project, a new name adds one."))
        ->type_name("NAME");

    const auto addExport = [&](const std::string& option, const std::string& name, const std::string& type,
                               const std::string& help) {
        return command
            ->add_option_function<std::string>(
                option, [options, name](const std::string& target) { options->exports[name] = target; },
                wrapped(help))
            ->type_name(type);
    };
    CLI::Option* cutOut = addExport("-o,--output", "placed-object", "CUTOUT",
                                    "The object with its soft edge: .png, .webp or .tif, or .jpg on white.");
    command->add_flag("--crop", options->crop, "Crop that to the object.")->needs(cutOut);
    addExport("--matte", "matte", "PNG", "Its alpha as 8-bit grey, at full size.");
    addExport("--labels", "labels", "PNG|TIFF",
              "A picture whose index is 1 on the object, and 0 elsewhere. Further objects count on from 2.");
    addExport("--cutouts", "cutouts", "DIR", "A cut-out of each object, at full size.");
    addExport("--save-table", "classes", "CSV", "The area, colour and place of each object.");
    command
        ->add_option("--save-project", options->savedProject,
                     "All of it as a .swarmseg file, to go on with later.")
        ->type_name("FILE");
    addBandOptions(*command, options->bands);
    addScaleOption(*command, options->scale);
    options->output.addTo(*command);
    command->footer("Marks may be repeated, and act in the order given.\nExample: swarmseg-cli select "
                    "photo.jpg --box 80,40,300,260 --off 120,280 -o cut-out.png --crop");
    command->callback([options] { select(*options); });
}

} // namespace swarmseg::cli
