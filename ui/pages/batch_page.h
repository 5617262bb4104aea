#pragma once

#include "core/workflows/batch/apply.h"
#include "ui/document/document.h"
#include "ui/widgets/deferred.h"
#include "ui/widgets/grid_model.h"

#include <QLabel>
#include <QString>
#include <QWidget>
#include <functional>
#include <map>
#include <stop_token>
#include <utility>
#include <vector>

class QCheckBox;
class QGridLayout;
class QLabel;
class QLineEdit;
class QProgressBar;

namespace swarmseg {

class GridView;
class Inspector;

/// Runs the project's batch: a recipe, or the project's own classes, over a folder of photos.
class BatchPage : public QWidget {
    Q_OBJECT

public:
    explicit BatchPage(Document& document, QWidget* parent = nullptr);

    Jobs& jobs() { return running_; }
    /// `read` is called on another thread.
    void start(const std::function<GivenRecipe(const std::stop_token&)>& read, bool replace = false);

Q_SIGNALS:
    void failed(const QString& message);
    void started();
    /// `replace` starts the batch again, over the results of the other recipe.
    void replaceAsked(const QString& text, const std::function<void()>& replace);
    /// The batch is to use the project's own classes.
    void ownRecipeAsked();
    void editAsked(const swarmseg::ProjectPhoto& photo, const swarmseg::Recipe& recipe);

private:
    QLineEdit* addPlace(QGridLayout& grid, const QString& name, const QString& label);
    void addControls(QGridLayout& grid);
    void showPlan();
    /// Makes what is in the fields part of the project.
    void takePlan();
    void startPlan();
    void add(const PhotoAreas& photo, const Path& folder);
    void showOutcome(const BatchResult& result, const Path& photos, const Path& folder);
    void showRows();
    void clearRows();
    /// Whether Start would now give other results than those in the table.
    bool isOutOfDate() const;

    Document& document_;
    QLineEdit* photos_;
    QLineEdit* recipeFile_;
    QLineEdit* output_;
    QCheckBox* labels_;
    QProgressBar* progress_;
    QLabel* status_;
    GridView* table_;
    Inspector* inspector_;
    BatchPlan shownPlan_;
    QLabel* outOfDate_;
    Project measuredWith_;
    GivenRecipe given_;
    std::map<Path, GridModel::Row> rows_;
    std::vector<std::pair<Path, GridModel::Row>> skippedRows_;
    std::vector<Path> shown_;
    Deferred showing_;
    Jobs running_;
};

} // namespace swarmseg
