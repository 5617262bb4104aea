#include "ui/commands/help_commands.h"

#include "ui/dialogs/manual_window.h"
#include "ui/widgets/actions.h"

#include <QMenu>
#include <QMessageBox>

namespace swarmseg {
namespace {

void showManual(QWidget* window, const QString& page)
{
    auto* manual = window->findChild<ManualWindow*>();
    manual = manual != nullptr ? manual : new ManualWindow(window);
    manual->show();
    manual->showPage(page);
    manual->raise();
    manual->activateWindow();
}

void showAbout(QWidget* window)
{
    QMessageBox::about(
        window, QMenu::tr("About SwarmSeg"),
        QMenu::tr("<h3>SwarmSeg %1</h3><p>Segments photos by clustering their pixels, and shows which "
                  "optimizer does that best.</p><p>Free software under the GNU GPL, version 3 or later. "
                  "The credits of the samples are in CREDITS.md beside them.</p>")
            .arg(SWARMSEG_VERSION));
}

} // namespace

void addHelpCommands(QMenu& menu, QWidget* window)
{
    menu.addActions({makeAction(window, "manual", Icon::No, QMenu::tr("&Manual"), QMenu::tr("F1"),
                                [window] { showManual(window, "getting-started.md"); }),
                     makeAction(window, "keys", Icon::No, QMenu::tr("&Keys"), QMenu::tr("Ctrl+/"),
                                [window] { showManual(window, "keys.md"); })});
    menu.addSeparator();
    menu.addAction(QMenu::tr("&About SwarmSeg"), window, [window] { showAbout(window); });
}

} // namespace swarmseg
