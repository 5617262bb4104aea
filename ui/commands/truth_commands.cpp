#include "ui/commands/truth_commands.h"

#include "ui/widgets/actions.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/text.h"

#include <QAction>
#include <QMenu>
#include <QString>

namespace swarmseg {

TruthCommands::TruthCommands(const Document& document, Editor& editor, QWidget* window) : QObject(window)
{
    const auto addTruths = [&editor](const QStringList& files) {
        editor.editSubject(tr("add the true labels"), [files](Project& project) {
            for (const QString& file : files) {
                project.photo()->truths.push_back(LinkedFile::to(toPath(file)));
            }
        });
    };
    QAction* add =
        makeAction(this, "add-truth", Icon::No, tr("Score Against &True Labels…"), {}, [addTruths, window] {
            askToOpenSeveral(window, tr("Open pictures of this photo's true labels"), {dataFilter()},
                             addTruths);
        });
    QAction* forget = makeAction(this, "forget-truths", Icon::No, {}, {}, [&editor] {
        editor.editSubject(tr("forget the true labels"),
                           [](Project& project) { project.photo()->truths.clear(); });
    });
    const auto refresh = [=, &document] {
        const ProjectPhoto* photo = document.project().photo();
        const auto count = photo != nullptr ? photo->truths.size() : 0;
        add->setEnabled(photo != nullptr);
        forget->setVisible(count > 0);
        forget->setText(count == 1 ? tr("&Forget the True Labels")
                                   : tr("&Forget the %1 Sets of True Labels").arg(count));
    };
    connect(&document, &Document::changed, this, refresh);
    refresh();
}

void TruthCommands::addTo(QMenu& menu)
{
    menu.addActions(findChildren<QAction*>());
}

} // namespace swarmseg
