#include "ui/panels/study_form.h"

#include "core/engine/base/text.h"
#include "core/engine/methods/setting_list.h"
#include "core/workflows/comparison/measures.h"
#include "core/workflows/comparison/naming.h"
#include "core/workflows/comparison/race.h"
#include "core/workflows/project/project.h"
#include "ui/panels/parameter_form.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/fold.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <algorithm>
#include <optional>

namespace swarmseg {

StudyForm::StudyForm(QWidget* parent)
    : QScrollArea(parent),
      runs_(Study().runs),
      inputs_(new QListWidget),
      kind_(new QComboBox),
      algorithms_(new QListWidget),
      swept_(new QComboBox),
      values_(new QLineEdit),
      ks_(new QLineEdit),
      truths_(new QLineEdit),
      measure_(new QComboBox),
      classColumn_(new QLineEdit),
      standardize_(new QCheckBox(tr("Standardise tables"))),
      parameters_(new ParameterForm),
      form_(new QFormLayout(new QWidget))
{
    addInputRows(*form_);
    addEntrantRows(*form_);
    ks_->setObjectName("study-k");
    ks_->setPlaceholderText(tr("8; for a table, its class count"));
    ks_->setToolTip(plainToolTip(tr(
        "One or more, such as \"4, 8, auto\". If empty, a table's number of classes, and 8 for a photo.")));
    form_->addRow(tr("k"), ks_);
    addNumber(*form_, runsParameter(), [this](double value) { runs_ = static_cast<int>(value); });
    const auto budget =
        Parameter::integer("budget", "Budget", 0, 0, static_cast<int>(parameterNamed("budget").highest),
                           "Evaluations for each run. Auto is 500, or 5000 with a method that finds k.")
            .shownAs({"auto"});
    addNumber(*form_, budget, [this](double value) {
        common_.budget = value > 0 ? std::optional(std::lround(value)) : std::nullopt;
    });

    auto* advanced = new QWidget;
    auto* more = new QFormLayout(advanced);
    more->setContentsMargins({});
    addNumber(*more, parameterNamed("features"),
              [this](double value) { common_.features.kind = static_cast<FeatureKind>(value); });
    Parameter position = Parameter(parameterNamed("position-weight")).shownAs({"auto"});
    position.defaultValue = position.lowest = -0.05; // One step below 0.
    addNumber(*more, position, [this](double value) {
        common_.features.positionWeight = value >= 0 ? std::optional(value) : std::nullopt;
    });
    addNumber(*more, parameterNamed("color-space"),
              [this](double value) { common_.features.colorSpace = static_cast<ColorSpace>(value); });
    addNumber(*more, parameterNamed("seed"),
              [this](double value) { common_.seed = static_cast<int>(value); });
    addVerdictRows(*more);
    classColumn_->setObjectName("study-class-column");
    classColumn_->setPlaceholderText(tr("guessed"));
    more->addRow(tr("Class column"), classColumn_);
    more->addRow(standardize_);
    form_->addRow(fold("study-parameters", tr("Parameters of the highlighted algorithm"), parameters_));
    form_->addRow(fold("study-advanced", tr("Advanced"), advanced));

    form_->addItem(new QSpacerItem(0, 0, QSizePolicy::Minimum, QSizePolicy::Expanding));
    setWidget(form_->parentWidget());
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    showKind();
    showEntrant();
}

Study StudyForm::study() const
{
    Study study{
        .inputs = {}, .entrants = {}, .runs = runs_, .table = {.standardize = standardize_->isChecked()}};
    study.targetPercent = targetPercent_;
    if (measure_->currentIndex() > 0) {
        study.measure = measure_->currentText().toStdString();
    }
    if (const QString column = classColumn_->text().trimmed(); !column.isEmpty()) {
        study.table.classColumn = column.toStdString();
    }
    for (int row = 0; row < inputs_->count(); ++row) {
        study.inputs.push_back(toPath(inputs_->item(row)->data(Qt::UserRole).toString()));
    }
    const auto kind = static_cast<Study::Kind>(kind_->currentIndex());
    for (int row = 0; row < algorithms_->count(); ++row) {
        if (kind == Study::Kind::Comparison ? algorithms_->item(row)->checkState() == Qt::Checked
                                            : row == algorithms_->currentRow()) {
            Clusters& entrant = study.entrants.emplace_back(common_);
            entrant.algorithm = entrants_[row].algorithm;
            entrant.parameters = entrants_[row].parameters;
        }
    }
    if (!ks_->text().trimmed().isEmpty()) {
        study.ks = splitList(ks_->text().toStdString());
    }
    if (kind == Study::Kind::Sensitivity) {
        study.varyEach({});
    } else if (kind == Study::Kind::Sweep) {
        study.sweep((swept_->currentText() + "=" + values_->text()).toStdString());
    }
    return study.completed();
}

std::vector<Path> StudyForm::truths() const
{
    return truths_->text().isEmpty() ? std::vector<Path>() : std::vector{toPath(truths_->text())};
}

void StudyForm::display(const Study& study)
{
    inputs_->clear();
    for (const Path& input : study.inputs) {
        addInputs({toQString(input)});
    }
    truths_->clear();
    kind_->setCurrentIndex(static_cast<int>(study.kind));
    for (int row = 0; row < algorithms_->count(); ++row) {
        const auto found =
            std::ranges::find(study.entrants, algorithms_->item(row)->text().toStdString(), &Clusters::title);
        algorithms_->item(row)->setCheckState(found != study.entrants.end() ? Qt::Checked : Qt::Unchecked);
        if (found != study.entrants.end()) {
            entrants_[row].parameters = found->parameters;
        }
    }
    ks_->setText(toQString(join(study.ks, ", ")));
    const Clusters& first = study.entrants.front();
    setters_.at("runs")(study.runs);
    setters_.at("budget")(static_cast<double>(first.budget.value_or(0)));
    setters_.at("features")(std::to_underlying(first.features.kind));
    setters_.at("position-weight")(first.features.positionWeight.value_or(-1));
    setters_.at("color-space")(std::to_underlying(first.features.colorSpace));
    setters_.at("seed")(first.seed);
    showEntrant();
}

bool StudyForm::hasInputs() const
{
    return inputs_->count() > 0;
}

void StudyForm::addInputs(const QStringList& files)
{
    for (const QString& file : files) {
        auto* item = new QListWidgetItem(QFileInfo(file).fileName(), inputs_);
        item->setData(Qt::UserRole, file);
        item->setToolTip(plainToolTip(file));
    }
}

void StudyForm::addInputRows(QFormLayout& form)
{
    inputs_->setAccessibleName(tr("Inputs"));
    inputs_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    inputs_->setFixedHeight(5 * (fontMetrics().height() + 2));
    auto* add = new QPushButton(tr("Add…"));
    add->setObjectName("add-inputs");
    auto* addFolder = new QPushButton(tr("Folder…"));
    addFolder->setObjectName("add-input-folder");
    addFolder->setToolTip(
        plainToolTip(tr("Add every photo in and below a folder, or its tables if it has no photos.")));
    connect(addFolder, &QPushButton::clicked, this, [this] {
        askForFolder(this, tr("A folder of photos or tables"),
                     [this](const QString& folder) { addInputs({folder}); });
    });
    auto* remove = new QPushButton(tr("Remove"));
    connect(add, &QPushButton::clicked, this, [this] {
        askToOpenSeveral(this, tr("Add photos, tables and projects"), {openFilter()},
                         [this](const QStringList& files) { addInputs(files); });
    });
    connect(remove, &QPushButton::clicked, this, [this] { qDeleteAll(inputs_->selectedItems()); });
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(headingLabel(tr("Inputs")), 1);
    buttons->addWidget(add);
    buttons->addWidget(addFolder);
    buttons->addWidget(remove);
    form.addRow(buttons);
    form.addRow(inputs_);

    truths_->setObjectName("study-truths");
    truths_->setPlaceholderText(tr("none"));
    truths_->setToolTip(plainToolTip(
        tr("A folder of segmentations to score against. 12.png, 12_1.png and so on belong to 12.jpg.")));
    QAction* browse = truths_->addAction(themedIcon("open"), QLineEdit::TrailingPosition);
    browse->setText(tr("Choose the folder of truths"));
    connect(browse, &QAction::triggered, this, [this] {
        askForFolder(this, tr("The folder of truths"),
                     [this](const QString& folder) { truths_->setText(folder); });
    });
    form.addRow(tr("Truths"), truths_);
}

void StudyForm::addEntrantRows(QFormLayout& form)
{
    kind_->setObjectName("study-kind");
    kind_->setAccessibleName(tr("Kind of study"));
    kind_->addItems({tr("Compare the ticked algorithms"), tr("Sensitivity of the highlighted one"),
                     tr("Sweep one of its parameters")});
    algorithms_->setObjectName("study-algorithms");
    algorithms_->setAccessibleName(tr("Algorithms"));
    for (const Algorithm& algorithm : algorithms()) {
        std::ranges::transform(lineUp({{Clusters{algorithm.name}}}), std::back_inserter(entrants_),
                               &Settings::searchOrOrigin);
    }
    for (const Clusters& entrant : entrants_) {
        auto* item = new QListWidgetItem(toQString(entrant.title()), algorithms_);
        item->setCheckState(std::ranges::contains(usualEntrants(), entrant.algorithm) ? Qt::Checked
                                                                                      : Qt::Unchecked);
    }
    algorithms_->setCurrentRow(0);
    constexpr int shownRows = 11; // The rest of the form must fit a small screen.
    algorithms_->setFixedHeight(shownRows * algorithms_->sizeHintForRow(0) + 6);
    swept_->setObjectName("swept");
    values_->setObjectName("swept-values");
    values_->setPlaceholderText(tr("low to high, or 0, 0.5, 1"));
    form.addRow(kind_);
    form.addRow(algorithms_);
    form.addRow(tr("Parameter"), swept_);
    form.addRow(tr("Values"), values_);

    connect(kind_, &QComboBox::currentIndexChanged, this, &StudyForm::showKind);
    connect(algorithms_, &QListWidget::currentRowChanged, this, &StudyForm::showEntrant);
    connect(parameters_, &ParameterForm::edited, this, [this](const ParameterValues& chosen) {
        Clusters& entrant = entrants_[algorithms_->currentRow()];
        entrant.parameters = chosen;
        parameters_->display(algorithmNamed(entrant.algorithm), chosen, true);
    });
}

void StudyForm::addVerdictRows(QFormLayout& form)
{
    measure_->setObjectName("study-measure");
    measure_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    measure_->addItem(tr("automatic"));
    for (const Measure& measure : measures()) {
        if (measure.better != Measure::Better::Neither) {
            measure_->addItem(toQString(measure.key));
            measure_->setItemData(measure_->count() - 1, plainToolTip(toQString(measure.help)),
                                  Qt::ToolTipRole);
        }
    }
    form.addRow(tr("Rank by"), measure_);
    addNumber(form,
              Parameter::real("target", "Target %", targetPercent_, 0, 100,
                              "A run succeeds this close to the lowest cost of any run."),
              [this](double value) { targetPercent_ = value; });
}

void StudyForm::addNumber(QFormLayout& form, const Parameter& parameter,
                          const std::function<void(double)>& set)
{
    Parameter own = parameter;
    own.name = "study-" + parameter.name;
    auto* editor = new ParameterEditor(own);
    connect(editor, &ParameterEditor::edited, this, set);
    addRow(form, own, editor);
    setters_[parameter.name] = [=](double value) {
        editor->setValue(value);
        set(value);
    };
}

void StudyForm::showKind()
{
    const bool sweeping = kind_->currentIndex() == static_cast<int>(Study::Kind::Sweep);
    form_->setRowVisible(swept_, sweeping);
    form_->setRowVisible(values_, sweeping);
}

void StudyForm::showEntrant()
{
    const Clusters& entrant = entrants_[std::max(0, algorithms_->currentRow())];
    const Algorithm& algorithm = algorithmNamed(entrant.algorithm);
    parameters_->display(algorithm, entrant.parameters, true);
    swept_->clear();
    for (const Parameter& parameter : algorithm.parameters) {
        swept_->addItem(toQString(parameter.name));
    }
}

} // namespace swarmseg
