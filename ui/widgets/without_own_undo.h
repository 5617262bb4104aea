#pragma once

#include <QKeyEvent>

namespace swarmseg {

/// A field in which the keys for undo and redo act on the project, and not on the text.
template <typename Field>
class WithoutOwnUndo : public Field {
public:
    bool event(QEvent* event) override
    {
        const auto* key =
            event->type() == QEvent::ShortcutOverride ? static_cast<QKeyEvent*>(event) : nullptr;
        const bool isUndo =
            key != nullptr && (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo));
        return !isUndo && Field::event(event);
    }
};

} // namespace swarmseg
