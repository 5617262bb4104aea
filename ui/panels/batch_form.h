#pragma once

#include "ui/document/document.h"

#include <QWidget>

class QCheckBox;
class QGridLayout;
class QLineEdit;

namespace swarmseg {

/// The project's batch plan, for when it is to be other photos, another recipe or another folder than usual.
class BatchForm : public QWidget {
    Q_OBJECT

public:
    explicit BatchForm(Document& document, QWidget* parent = nullptr);

private:
    QLineEdit* addPlace(QGridLayout& grid, const QString& name, const QString& label);
    void showPlan();
    /// Makes what is in the fields part of the project.
    void takePlan();

    Document& document_;
    QLineEdit* photos_;
    QLineEdit* recipeFile_;
    QLineEdit* output_;
    QCheckBox* labels_;
    BatchPlan shownPlan_;
};

} // namespace swarmseg
