#include "ui/panels/batch_form.h"

#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace swarmseg {

BatchForm::BatchForm(Document& document, QWidget* parent)
    : QWidget(parent), document_(document), labels_(new QCheckBox(tr("Also write each photo's labels")))
{
    auto* grid = new QGridLayout(this);
    photos_ = addPlace(*grid, "batch-photos", tr("Photos"));
    recipeFile_ = addPlace(*grid, "batch-recipe", tr("Recipe"));
    output_ = addPlace(*grid, "batch-output", tr("Results"));
    photos_->setPlaceholderText(
        tr("A folder, in place of the project's photos. The folders in it are searched too"));
    recipeFile_->setPlaceholderText(tr("A recipe or a project, in place of the classes on the Segment page"));
    output_->setPlaceholderText(tr("A folder for areas.csv, in place of \"results\" among the photos"));
    labels_->setObjectName("batch-labels");
    grid->addWidget(labels_, grid->rowCount(), 1);
    connect(labels_, &QCheckBox::clicked, this, &BatchForm::takePlan);
    connect(&document_, &Document::changed, this, &BatchForm::showPlan);
}

QLineEdit* BatchForm::addPlace(QGridLayout& grid, const QString& name, const QString& label)
{
    auto* field = new QLineEdit;
    field->setObjectName(name);
    field->setAccessibleName(label);
    connect(field, &QLineEdit::textEdited, this, &BatchForm::takePlan);
    auto* choose = new QPushButton(tr("Choose…"));
    connect(choose, &QPushButton::clicked, this, [=, this] {
        const auto use = [this, field](const QString& file) {
            field->setText(file);
            takePlan();
        };
        field == recipeFile_ ? askToOpen(this, label, {recipeOrProjectFilter()}, use)
                             : askForFolder(this, label, use);
    });
    const int row = grid.rowCount();
    grid.addWidget(plainLabel(label), row, 0);
    grid.addWidget(field, row, 1);
    grid.addWidget(choose, row, 2);
    return field;
}

void BatchForm::showPlan()
{
    const BatchPlan& plan = document_.project().batch;
    if (std::exchange(shownPlan_, plan) != plan) { // Or it would wipe out what is being typed.
        photos_->setText(toQString(plan.photos));
        recipeFile_->setText(toQString(plan.recipe));
        output_->setText(toQString(plan.results));
        labels_->setChecked(plan.labels);
    }
}

void BatchForm::takePlan()
{
    const BatchPlan typed{toPath(photos_->text()), toPath(recipeFile_->text()), toPath(output_->text()),
                          labels_->isChecked()};
    shownPlan_ = typed;
    document_.change(tr("change the batch"), [&](Project& project) { project.batch = typed; }, "batch");
}

} // namespace swarmseg
