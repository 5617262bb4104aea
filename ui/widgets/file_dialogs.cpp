#include "ui/widgets/file_dialogs.h"

#include "core/formats/images/image_format.h"
#include "ui/widgets/text.h"

#include <QFileDialog>
#include <QFileInfo>
#include <QLineEdit>
#include <QListView>
#include <QObject>
#include <QSettings>
#include <QWidget>
#include <string>
#include <string_view>
#include <utility>

namespace swarmseg {
namespace {

/// Qt's own dialog selects each folder on the way to a path that is being typed, and can leave them selected.
/// It would then answer with those too. The desktop's dialog has neither widget.
void forgetSelectionOnTyping(QFileDialog& dialog)
{
    const auto* name = dialog.findChild<QLineEdit*>("fileNameEdit");
    const auto* list = dialog.findChild<QListView*>("listView");
    if (name != nullptr && list != nullptr) {
        QObject::connect(name, &QLineEdit::textEdited, list, &QListView::clearSelection);
    }
}

UseFiles lastOf(const UseFile& use)
{
    return [use](const QStringList& files) { use(files.back()); }; // The one that was chosen last.
}

QFileDialog* newDialog(QWidget* parent, const QString& title, const QStringList& filters, const UseFiles& use)
{
    auto* dialog = new QFileDialog(parent, title, QSettings().value("folder").toString());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setNameFilters(filters);
    forgetSelectionOnTyping(*dialog);
    QObject::connect(dialog, &QFileDialog::accepted, parent, [dialog, use] {
        if (const QStringList files = dialog->selectedFiles(); !files.isEmpty()) {
            QSettings().setValue("folder", QFileInfo(files.back()).absolutePath());
            use(files);
        }
    });
    return dialog;
}

void showOpenDialog(QWidget* parent, const QString& title, const QStringList& filters,
                    QFileDialog::FileMode mode, const UseFiles& use)
{
    QFileDialog* dialog =
        newDialog(parent, title, filters + QStringList{QFileDialog::tr("All files (*)")}, use);
    dialog->setFileMode(mode);
    dialog->setOption(QFileDialog::HideNameFilterDetails);
    dialog->open();
}

QString dataPatterns()
{
    QStringList patterns;
    for (const std::string_view extension : photoExtensions()) {
        const QString pattern = "*." + toQString(std::string(extension));
        patterns << pattern << pattern.toUpper();
    }
    return patterns.join(' ') + " *.csv *.CSV *.tsv";
}

} // namespace

QString dataFilter()
{
    return QFileDialog::tr("Photos and tables (%1)").arg(dataPatterns());
}

QString openFilter()
{
    return QFileDialog::tr("Photos, tables and projects (%1 *.swarmseg)").arg(dataPatterns());
}

QString projectFilter()
{
    return QFileDialog::tr("Projects (*.swarmseg)");
}

QString recipeOrProjectFilter()
{
    return QFileDialog::tr("Recipes and projects (*.json *.swarmseg)");
}

QString recipeFilter()
{
    return QFileDialog::tr("Recipes (*.json)");
}

void askToOpen(QWidget* parent, const QString& title, const QStringList& filters, const UseFile& use)
{
    showOpenDialog(parent, title, filters, QFileDialog::ExistingFile, lastOf(use));
}

void askToOpenSeveral(QWidget* parent, const QString& title, const QStringList& filters, const UseFiles& use)
{
    showOpenDialog(parent, title, filters, QFileDialog::ExistingFiles, use);
}

void askToSave(QWidget* parent, const QString& title, const QString& name, const QStringList& filters,
               const UseFile& use)
{
    QFileDialog* dialog = newDialog(parent, title, filters, lastOf(use));
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    const auto takeEnding = [dialog](const QString& filter) {
        dialog->setDefaultSuffix(filter.section("*.", 1, 1).remove(')').trimmed());
    };
    takeEnding(filters.front());
    QObject::connect(dialog, &QFileDialog::filterSelected, dialog, takeEnding);
    dialog->selectFile(name + "." + dialog->defaultSuffix());
    dialog->open();
}

void askForFolder(QWidget* parent, const QString& title, const UseFile& use)
{
    QFileDialog* dialog = newDialog(parent, title, {}, lastOf(use));
    dialog->setFileMode(QFileDialog::Directory);
    dialog->setOption(QFileDialog::ShowDirsOnly);
    dialog->open();
}

} // namespace swarmseg
