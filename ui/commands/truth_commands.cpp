#include "ui/commands/truth_commands.h"

#include "ui/widgets/actions.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/text.h"

#include <QMenu>

namespace swarmseg {

TruthCommands::TruthCommands(RunList& runs, QWidget* window) : QObject(window)
{
    QAction* add =
        makeAction(this, "add-truth", Icon::No, tr("Score Against a &Truth…"), {}, [&runs, window] {
            askToOpen(
                window, tr("Open segmentations of this photo"), {tr("Segmentations (*.png *.PNG)")},
                [&runs](const QString& file) { runs.addTruth(toPath(file)); }, Several::Yes);
        });
    QAction* forget = makeAction(this, "forget-truths", Icon::No, {}, {}, [&runs] { runs.forgetTruths(); });
    const auto refresh = [=, &runs] {
        const Comparison& comparison = runs.comparison();
        const auto count = comparison.truths.size();
        add->setEnabled(comparison.data && comparison.data->isPhoto());
        forget->setVisible(count > 0);
        forget->setText(count == 1 ? tr("&Forget the Truth") : tr("&Forget the %1 Truths").arg(count));
    };
    connect(&runs, &RunList::changed, this, refresh);
    refresh();
}

void TruthCommands::addTo(QMenu& menu)
{
    menu.addActions(findChildren<QAction*>());
}

} // namespace swarmseg
