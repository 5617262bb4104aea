#pragma once

#include "core/batch/apply.h"
#include "ui/document/jobs.h"
#include "ui/widgets/deferred.h"
#include "ui/widgets/grid_model.h"

#include <QWidget>

class QCheckBox;
class QGridLayout;
class QLabel;
class QLineEdit;
class QProgressBar;

namespace swarmseg {

class GridView;
class Inspector;

/// Applies a recipe to a folder of photos, and shows the areas.
class BatchPage : public QWidget {
    Q_OBJECT

public:
    explicit BatchPage(QWidget* parent = nullptr);

    void suggest(const QString& recipe, const QString& photos);
    Jobs& jobs() { return running_; }

Q_SIGNALS:
    void failed(const QString& message);
    void started();
    void inspectAsked(const swarmseg::Recipe& recipe, const std::filesystem::path& photo);

private:
    QLineEdit* addPlace(QGridLayout& grid, const QString& name, const QString& label,
                        const QString& placeholder);
    void addControls(QGridLayout& grid);
    void start();
    void add(const PhotoAreas& photo);
    void showRows();
    void showChosen(const std::vector<int>& rows);

    QLineEdit* photos_;
    QLineEdit* recipeFile_;
    QLineEdit* output_;
    QCheckBox* labels_;
    QProgressBar* progress_;
    QLabel* status_;
    GridView* table_;
    Inspector* inspector_;
    Recipe recipe_;
    std::map<Path, GridModel::Row> rows_;
    std::vector<Path> shown_;
    Deferred showing_;
    Jobs running_;
};

} // namespace swarmseg
