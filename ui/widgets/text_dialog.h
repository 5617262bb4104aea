#pragma once

#include <QInputDialog>
#include <QObject>
#include <QString>
#include <QWidget>
#include <functional>

namespace swarmseg {

/// Does not block: `use` gets the trimmed text once the user has confirmed it.
inline void askForText(QWidget* parent, const QString& title, const QString& label, const QString& text,
                       const std::function<void(const QString&)>& use)
{
    auto* dialog = new QInputDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    dialog->setLabelText(label);
    dialog->setTextValue(text);
    QObject::connect(dialog, &QInputDialog::textValueSelected, parent,
                     [use](const QString& typed) { use(typed.trimmed()); });
    dialog->open();
}

} // namespace swarmseg
