#include "ui/commands/recipe_commands.h"

#include "core/io/class_files.h"
#include "core/io/recipe_file.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/text.h"

#include <QMenu>
#include <QMessageBox>
#include <QPushButton>

namespace swarmseg {

RecipeCommands::RecipeCommands(const Document& document, Editor& editor, QWidget* window)
    : QObject(window), document_(document), editor_(editor), window_(window)
{
    connect(&document_.runs(), &RunList::changed, this, &RecipeCommands::refresh);
}

void RecipeCommands::addTo(QMenu& file)
{
    file.addActions(
        {makeAction(this, "open-recipe", Icon::No, tr("Use a Re&cipe…"), tr("Ctrl+Shift+O"),
                    [this] {
                        askToOpen(window_, tr("Use a recipe on this photo"), {recipeFilter()},
                                  [this](const QString& name) {
                                      editor_.useRecipe([name] { return readRecipe(toPath(name)); });
                                  });
                    }),
         makeAction(this, "open-palette", Icon::No, tr("Use a &Palette…"), {},
                    [this] {
                        askToOpen(window_, tr("Map this photo to a palette"),
                                  {tr("Palettes (*.gpl *.hex *.txt)")}, [this](const QString& name) {
                                      editor_.useRecipe(
                                          [name, space = document_.settings().features.colorSpace] {
                                              return Recipe::ofPalette(readPalette(toPath(name)), space);
                                          });
                                  });
                    }),
         makeAction(this, "save-recipe", Icon::No, tr("S&ave Recipe…"), QKeySequence::Save,
                    [this] { save([] {}); })});

    refresh();
}

void RecipeCommands::whenSafe(const std::function<void()>& proceed)
{
    if (!editor_.hasUnsavedEdits()) {
        proceed();
        return;
    }
    auto* question = new QMessageBox(QMessageBox::Question, tr("Unsaved edits"),
                                     tr("Save your edits to the classes as a recipe?"),
                                     QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, window_);
    question->setAttribute(Qt::WA_DeleteOnClose);
    question->button(QMessageBox::Save)->setEnabled(editor_.canEdit());
    connect(question, &QMessageBox::finished, this, [this, proceed](int answer) {
        if (answer == QMessageBox::Save) {
            save(proceed);
        } else if (answer == QMessageBox::Discard) {
            proceed();
        }
    });
    question->open();
}

/// On this thread, since it is small: the edits count as saved only once the file is there.
void RecipeCommands::save(const std::function<void()>& then)
{
    const Path photo = document_.data()->file();
    askToSave(window_, tr("Save the recipe"), toQString(photo.stem().string() + "-recipe"), {recipeFilter()},
              [this, then, text = toText(document_.runs().comparison().recipe())](const QString& file) {
                  try {
                      checkOutputs({toPath(file)}, document_.runs().comparison().inputs());
                      writeText(toPath(file), text);
                  } catch (const Failure& failure) {
                      Q_EMIT editor_.failed(failure.what());
                      return;
                  }
                  editor_.history().setClean();
                  Q_EMIT saved(file);
                  then();
              });
}

void RecipeCommands::refresh()
{
    for (QAction* action : findChildren<QAction*>()) {
        action->setEnabled(action->objectName() == "save-recipe" ? editor_.canEdit() : editor_.hasResult());
    }
}

} // namespace swarmseg
