#pragma once

#include "core/workflows/batch/apply.h"
#include "ui/document/document.h"

#include <QLayout>
#include <QShowEvent>
#include <QWidget>

class QLabel;
class QProgressBar;
class QPushButton;
class QStackedWidget;

namespace swarmseg {

class BatchResults;

/// Runs the project's batch: its own classes or a recipe, over its own photos or a folder.
class BatchPage : public QWidget {
    Q_OBJECT

public:
    explicit BatchPage(Document& document, QWidget* parent = nullptr);

    Jobs& jobs() { return running_; }
    /// With the project's own classes, as that recipe.
    void start(const Recipe& recipe);
    /// Measures the photos again whose areas or corrections have changed since the table was made.
    void followMarks();
    /// For closing. It cancels a batch, but lets one finish that only follows marks.
    void end();
    /// The project has put its recipe in place of its search. A table that was true of the one is of the
    /// other.
    void noteRecipeTaken();

Q_SIGNALS:
    void failed(const QString& message);
    void started();
    /// `replace` starts the batch again, over the results of the other recipe.
    void replaceAsked(const QString& text, const std::function<void()>& replace);
    /// The batch is to use the project's own classes.
    void ownRecipeAsked();
    /// The table was made with the project's own classes, and that photo is to be opened in it.
    void photoAsked(const swarmseg::Path& file);
    /// It was not, so the photo needs a new project.
    void projectAsked(const swarmseg::Path& file, const swarmseg::GivenRecipe& given);

protected:
    void showEvent(QShowEvent* event) override;

private:
    /// Is called on another thread.
    using ReadRecipe = std::function<GivenRecipe(const std::stop_token&)>;
    enum class Mode { Anew, Replacing, Updating };

    QLayout* makeControls();
    void startPlan();
    void run(const ReadRecipe& read, Mode mode);

    void refresh();
    /// Whether the table was made with other classes or settings, or of other photos.
    bool isOutOfDate() const;

    Document& document_;
    QPushButton* start_;
    QProgressBar* progress_;
    QLabel* plan_;
    QLabel* status_;
    QLabel* outOfDate_;
    QStackedWidget* stack_;
    BatchResults* results_;
    Project measuredWith_;
    bool wasCurrent_ = false; ///< Before the last change of the project.
    bool isCurrent_ = false;
    Mode mode_ = Mode::Anew; ///< Of the last run.
    Jobs running_;
};

} // namespace swarmseg
