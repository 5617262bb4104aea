#pragma once

#include "ui/widgets/theme.h"

#include <QAction>
#include <QToolButton>

namespace swarmseg {

/// `name` identifies it, and names its icon if `Icon::Yes`.
enum class Icon { No, Yes };

template <typename Slot>
QAction* makeAction(QObject* parent, const QString& name, Icon icon, const QString& text,
                    const QKeySequence& shortcut, Slot slot)
{
    auto* action = new QAction(icon == Icon::Yes ? themedIcon(name) : QIcon(), text, parent);
    action->setObjectName(name);
    action->setShortcut(shortcut);
    QObject::connect(action, &QAction::triggered, parent, std::move(slot));
    return action;
}

/// Says what an action does, and names its shortcut.
inline QAction* explained(QAction* action, const QString& help)
{
    const QString keys = action->shortcut().toString(QKeySequence::NativeText);
    action->setToolTip(plainToolTip(keys.isEmpty() ? help : help + " (" + keys + ")"));
    return action;
}

inline QToolButton* buttonFor(QAction* action)
{
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setAutoRaise(true);
    button->setAccessibleName(action->iconText());
    return button;
}

} // namespace swarmseg
