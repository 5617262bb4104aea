#pragma once

#include <QEvent>
#include <QKeyEvent>
#include <QKeySequence>
#include <QLineEdit>

namespace swarmseg {

/// A field for a number. It keeps only the keys that edit one, so the window's shortcuts go on working in it:
/// those of the tools, Export, and the project's undo.
template <typename Field>
class NumberField : public Field {
public:
    bool event(QEvent* event) override
    {
        const auto* key =
            event->type() == QEvent::ShortcutOverride ? static_cast<QKeyEvent*>(event) : nullptr;
        return (key == nullptr || editsANumber(*key)) && Field::event(event);
    }

private:
    static bool editsANumber(const QKeyEvent& key)
    {
        const bool isLetter = key.key() >= Qt::Key_A && key.key() <= Qt::Key_Z;
        // A plain text field may hold an exponent.
        const bool isExponent =
            std::is_same_v<Field, QLineEdit> && key.key() == Qt::Key_E && key.modifiers() == Qt::NoModifier;
        return !isLetter || isExponent || key.matches(QKeySequence::SelectAll) ||
               key.matches(QKeySequence::Copy) || key.matches(QKeySequence::Cut) ||
               key.matches(QKeySequence::Paste);
    }
};

} // namespace swarmseg
