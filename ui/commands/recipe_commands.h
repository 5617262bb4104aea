#pragma once

#include "ui/document/editor.h"

#include <QObject>
#include <QString>
#include <QWidget>
#include <functional>

class QMenu;

namespace swarmseg {

/// Using and saving recipes and palettes.
class RecipeCommands : public QObject {
    Q_OBJECT

public:
    using UseRecipe = std::function<void(const GivenRecipe&)>;

    RecipeCommands(Document& document, Editor& editor, QWidget* window);

    void addTo(QMenu& file);
    /// Hands `use` the recipe of the selected run. If that would class some pixels otherwise than the run
    /// does, the project takes it first, and the user is asked to look at the picture; `goOn` names their
    /// answer.
    void withCheckedRecipe(const QString& goOn, const UseRecipe& use, bool isForBatch = false);
    /// Likewise, but a project of several photos takes the recipe in any case, so that each photo shows what
    /// its row says.
    void withRecipeForBatch(const UseRecipe& use);
    Jobs& jobs() { return trying_; }

Q_SIGNALS:
    void saved(const QString& file);
    void failed(const QString& message);
    void checkAsked(const QString& text, const QString& goOn, const std::function<void()>& then);

private:
    void askForRecipe();
    void askForPalette();
    void save(const Recipe& recipe);
    void refresh();

    Document& document_;
    Editor& editor_;
    QWidget* window_;
    Jobs trying_;
};

} // namespace swarmseg
