#include "ui/commands/recipe_commands.h"

#include "core/formats/classes/palette_file.h"
#include "core/formats/classes/recipe_file.h"
#include "core/workflows/project/photo_input.h"
#include "core/workflows/project/project_photos.h"
#include "core/workflows/teaching/project_lessons.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/text.h"

#include <QAction>
#include <QMenu>

#include <stop_token>
#include <vector>

namespace swarmseg {

RecipeCommands::RecipeCommands(Document& document, Editor& editor, QWidget* window)
    : QObject(window), document_(document), editor_(editor), window_(window)
{
    connect(&document_.runs(), &RunList::changed, this, &RecipeCommands::refresh);
    connect(&document_, &Document::changed, &trying_, &Jobs::cancel);
    connect(&trying_, &Jobs::failed, this, &RecipeCommands::failed);
}

void RecipeCommands::addTo(QMenu& file)
{
    file.addActions(
        {makeAction(this, "open-recipe", Icon::No, tr("Use a Re&cipe…"), tr("Ctrl+Shift+O"),
                    [this] { askForRecipe(); }),
         makeAction(this, "open-palette", Icon::No, tr("Use a &Palette…"), {}, [this] { askForPalette(); }),
         makeAction(this, "save-recipe", Icon::No, tr("Sa&ve Recipe…"), tr("Ctrl+Alt+S"), [this] {
             withCheckedRecipe(tr("Save Recipe…"), [this](const GivenRecipe& given) { save(given.recipe); });
         })});
    refresh();
}

void RecipeCommands::withCheckedRecipe(const QString& goOn, const UseRecipe& use, bool isForBatch)
{
    if (!editor_.hasResult()) {
        Q_EMIT failed(tr("A recipe needs a photo with a finished run."));
        return;
    }
    if (lagsBehindStrokes(document_.project(), *document_.input())) {
        Q_EMIT failed(tr("The last strokes have not been learnt yet. Try again once the picture follows "
                         "them. If you cancelled that, paint another stroke."));
        return;
    }
    trying_.replace([=, this, comparison = document_.runs().comparison()](const Job& job) {
        job.post([=, this, trial = tryRecipe(comparison, job.cancel)] {
            const PhotoInput& input = *comparison.input->asPhoto();
            const Project& now = document_.project();
            const bool mayDifferElsewhere = photoCount(now) > 1 &&
                                            trial.recipe.settings.find<RegionOptions>() != nullptr &&
                                            now.classes.isEdited() && !now.classes.classOfUnit.empty();
            if ((trial.differingShare == 0 && !mayDifferElsewhere) ||
                (isForBatch && now.countsWhatStandsOut())) {
                use({trial.recipe});
                return;
            }
            document_.change(tr("show the recipe"),
                             [&](Project& project) { project.showOwnRecipe(trial.recipe, input); });
            const QStringList differences{
                trial.differingShare > 0 ? toQString(trial.difference()) : QString(),
                mayDifferElsewhere
                    ? tr("Regions that you edited on other photos will go by their colour too.")
                    : QString()};
            Q_EMIT checkAsked(tr("%1 The picture now shows what the recipe will do; Undo goes back.")
                                  .arg(differences.join(' ').trimmed()),
                              goOn, [=, this] { withCheckedRecipe(goOn, use); });
        });
    });
}

void RecipeCommands::withRecipeForBatch(const UseRecipe& use)
{
    withCheckedRecipe(
        tr("Start the Batch"),
        [this, use](const GivenRecipe& given) {
            if (photoCount(document_.project()) > 1 &&
                document_.project().settings.find<Clusters>() != nullptr) {
                document_.change(tr("fix the centres"), [&](Project& project) {
                    project.showOwnRecipe(given.recipe, *document_.input()->asPhoto());
                });
            }
            use(given);
        },
        true);
}

void RecipeCommands::askForRecipe()
{
    askToOpen(window_, tr("Use a recipe on this photo"), {recipeOrProjectFilter()},
              [this](const QString& name) {
                  editor_.useRecipe(tr("use the recipe"), [name](const std::stop_token& cancel) {
                      return readRecipeOrProject(toPath(name), cancel);
                  });
              });
}

void RecipeCommands::askForPalette()
{
    askToOpen(window_, tr("Map this photo to a palette"), {tr("Palettes (*.gpl *.hex *.txt)")},
              [this](const QString& name) {
                  const Settings settings = document_.project().settingsWithClasses();
                  const auto* fixed = settings.find<FixedCentres>();
                  const ColorSpace space =
                      fixed != nullptr ? fixed->colorSpace : settings.searchOrOrigin().features.colorSpace;
                  editor_.useRecipe(tr("use the palette"), [name, space](const std::stop_token& /*cancel*/) {
                      return GivenRecipe{
                          Recipe::ofPalette(readPalette(toPath(name)), space), "", {toPath(name)}};
                  });
              });
}

void RecipeCommands::save(const Recipe& recipe)
{
    const Path photo = document_.input()->file();
    askToSave(window_, tr("Save the recipe"),
              toQString((photo.empty() ? "picture" : photo.stem().string()) + "-recipe"), {recipeFilter()},
              [this, text = toText(recipe)](const QString& file) {
                  Project project = document_.project();
                  project.batch = {}; // The recipe of the batch is the one to bring up to date.
                  std::vector<Path> named = project.files();
                  named.push_back(document_.origin().file);
                  try {
                      checkOutputs({toPath(file)}, named);
                      writeText(toPath(file), text);
                  } catch (const Failure& failure) {
                      Q_EMIT failed(failure.what());
                      return;
                  }
                  Q_EMIT saved(file);
              });
}

void RecipeCommands::refresh()
{
    for (QAction* action : findChildren<QAction*>()) {
        action->setEnabled(editor_.hasResult());
    }
}

} // namespace swarmseg
