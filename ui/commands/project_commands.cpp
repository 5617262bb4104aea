#include "ui/commands/project_commands.h"

#include "core/workflows/project/project_photos.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/text.h"

#include <QFile>
#include <QFileInfo>
#include <QKeySequence>
#include <QLocale>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>

namespace swarmseg {
namespace {

QMessageBox* newQuestion(QWidget* window, const QString& title, const QString& text,
                         QMessageBox::StandardButtons buttons)
{
    auto* question = new QMessageBox(QMessageBox::Question, title, text, buttons, window);
    question->setTextFormat(Qt::PlainText);
    question->setAttribute(Qt::WA_DeleteOnClose);
    return question;
}

void addAnswer(QMessageBox& question, const QString& name, const QString& text, QMessageBox::ButtonRole role,
               const std::function<void()>& then)
{
    QPushButton* button = question.addButton(text, role);
    button->setObjectName(name);
    QObject::connect(&question, &QMessageBox::finished, question.parentWidget(), [&question, button, then] {
        if (question.clickedButton() == button) {
            then();
        }
    });
}

/// "leaf.jpg"
QString nameOfCopy(const QString& copy)
{
    try {
        const SavedProject saved = readProject(toPath(copy));
        const Path file = saved.copyOf.empty() ? fileOf(saved.project.subject) : saved.copyOf;
        return file.empty() ? ProjectCommands::tr("a pasted picture") : toQString(file.filename());
    } catch (const Failure&) { // Recovering it will say why.
        return QFileInfo(copy).fileName();
    }
}

} // namespace

ProjectCommands::ProjectCommands(Document& document, QWidget* window)
    : QObject(window),
      document_(document),
      window_(window),
      save_(makeAction(this, "save", Icon::Yes, tr("&Save Project"), QKeySequence::Save,
                       [this] { save([] {}); })),
      saveAs_(makeAction(this, "save-as", Icon::No, tr("Save Project &As…"), tr("Ctrl+Shift+S"),
                         [this] { saveAs([] {}); }))
{
    explained(save_, tr("Save the list of photos, the classes, corrections, areas and settings as a project"))
        ->setIconText(tr("Save"));
    const auto refresh = [this] {
        save_->setEnabled(document_.input() != nullptr);
        saveAs_->setEnabled(document_.input() != nullptr);
    };
    connect(&document_, &Document::opened, this, refresh);
    connect(&document_, &Document::linkBroken, this, &ProjectCommands::askToRelink);
    refresh();
}

void ProjectCommands::addTo(QMenu& file)
{
    file.addActions({save_, saveAs_});
}

void ProjectCommands::whenSafe(const std::function<void()>& proceed)
{
    if (!document_.hasUnsavedWork()) {
        proceed();
        return;
    }
    const Path& file = document_.origin().file;
    QMessageBox* question =
        newQuestion(window_, tr("Unsaved work"),
                    file.empty() ? tr("Save your work as a project?")
                                 : tr("Save the changes to %1?").arg(toQString(file.filename())),
                    QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    connect(question, &QMessageBox::finished, this, [this, proceed](int answer) {
        if (answer == QMessageBox::Save) {
            save(proceed);
        } else if (answer == QMessageBox::Discard) {
            proceed();
        }
    });
    question->open();
}

void ProjectCommands::offerRecovery()
{
    const QString copy = Recovery::abandonedCopies().value(0);
    if (copy.isEmpty()) {
        return;
    }
    const QString when = QLocale().toString(QFileInfo(copy).lastModified(), QLocale::ShortFormat);
    QMessageBox* question =
        newQuestion(window_, tr("Recover unsaved work"),
                    tr("SwarmSeg ended with unsaved work on %1 (%2).").arg(nameOfCopy(copy), when), {});
    addAnswer(*question, "recover", tr("&Recover"), QMessageBox::AcceptRole,
              [this, copy] { document_.recover(toPath(copy)); });
    addAnswer(*question, "discard", tr("&Discard"), QMessageBox::DestructiveRole, [this, copy] {
        if (QFile::remove(copy)) {
            offerRecovery();
        }
    });
    question->addButton(tr("Ask &Next Time"), QMessageBox::RejectRole);
    question->setDefaultButton(question->findChild<QPushButton*>("recover"));
    question->open();
}

void ProjectCommands::save(const std::function<void()>& then)
{
    if (document_.origin().file.empty()) {
        saveAs(then);
    } else if (write(document_.origin().file)) {
        then();
    }
}

void ProjectCommands::saveAs(const std::function<void()>& then)
{
    // Beside the photo, so that the two move together.
    Path suggestion = document_.origin().file.empty() ? document_.input()->file() : document_.origin().file;
    suggestion = suggestion.empty() ? "picture" : suggestion.replace_extension();
    if (const Path folder = suggestion.parent_path();
        document_.origin().file.empty() && photoCount(document_.project()) > 1 && folder.has_filename()) {
        suggestion = folder / folder.filename();
    }
    askToSave(window_, tr("Save the project"), toQString(suggestion), {projectFilter()},
              [this, then](const QString& name) {
                  if (write(toPath(name))) {
                      then();
                  }
              });
}

/// On this thread, since the work counts as saved only once the file is there.
bool ProjectCommands::write(const Path& file)
{
    const QString name = toQString(file);
    try {
        if (realPath(file) != realPath(document_.origin().file)) {
            checkOutputs({file}, document_.project().recipeFiles);
        }
        writeProject(file, document_.snapshot());
    } catch (const std::exception& error) {
        Q_EMIT failed(toQString(messageOf(error)));
        return false;
    }
    Recovery::removeCopy(document_.origin().copy);
    document_.markSaved(toPath(name));
    Q_EMIT saved(name);
    return true;
}

void ProjectCommands::askToRelink(const SavedProject& saved, const Document::Origin& origin,
                                  const LinkedFile& link, bool hasChanged)
{
    const auto openWith = [=, this](const Path& replacement) {
        SavedProject relinked = saved;
        relinked.relink(link, replacement);
        document_.open(relinked, {origin.file, origin.copy, true});
    };
    const QString path = toQString(link.path);
    QMessageBox* question = newQuestion(
        window_, hasChanged ? tr("A file has changed") : tr("A file is missing"),
        hasChanged ? tr("%1 has changed since the project was saved, so the results may differ. "
                        "Areas and corrections stay at the same pixels, even if its size is another.")
                         .arg(path)
                   : tr("The project needs %1, which is not there.").arg(path),
        QMessageBox::Cancel);
    addAnswer(*question, "find-file", tr("&Find It…"), QMessageBox::AcceptRole, [=, this] {
        askToOpen(window_, tr("Find %1").arg(toQString(link.path.filename())), {dataFilter()},
                  [=, this](const QString& name) {
                      // Another file than the one that was saved is asked about in turn.
                      SavedProject moved = saved;
                      moved.move(link, toPath(name));
                      document_.open(moved, {origin.file, origin.copy, true});
                  });
    });
    if (link.path != fileOf(saved.project.subject) || photoCount(saved.project) > 1) {
        addAnswer(*question, "drop-file", tr("Go On &Without It"), QMessageBox::DestructiveRole, [=, this] {
            SavedProject without = saved;
            without.drop(link);
            document_.open(without, {origin.file, origin.copy, true});
        });
    }
    if (hasChanged) {
        addAnswer(*question, "use-changed", tr("&Use It as It Is Now"), QMessageBox::AcceptRole,
                  [=] { openWith(link.path); });
    }
    question->open();
}

} // namespace swarmseg
