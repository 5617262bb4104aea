#include "ui/commands/file_dialogs.h"

#include <QFileDialog>
#include <QSettings>

namespace swarmseg {
namespace {

QFileDialog* newDialog(QWidget* parent, const QString& title, const QStringList& filters, const UseFile& use)
{
    auto* dialog = new QFileDialog(parent, title, QSettings().value("folder").toString());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setNameFilters(filters);
    QObject::connect(dialog, &QFileDialog::accepted, parent, [dialog, use] {
        const QString file = dialog->selectedFiles().value(0);
        QSettings().setValue("folder", QFileInfo(file).absolutePath());
        use(file);
    });
    return dialog;
}

} // namespace

void askToOpen(QWidget* parent, const QString& title, const QStringList& filters, const UseFile& use)
{
    QFileDialog* dialog =
        newDialog(parent, title, filters + QStringList{QFileDialog::tr("All files (*)")}, use);
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->setOption(QFileDialog::HideNameFilterDetails);
    dialog->open();
}

void askToSave(QWidget* parent, const QString& title, const QString& name, const QStringList& filters,
               const UseFile& use)
{
    QFileDialog* dialog = newDialog(parent, title, filters, use);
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
    QFileDialog* dialog = newDialog(parent, title, {}, use);
    dialog->setFileMode(QFileDialog::Directory);
    dialog->setOption(QFileDialog::ShowDirsOnly);
    dialog->open();
}

} // namespace swarmseg
