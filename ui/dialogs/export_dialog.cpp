#include "ui/dialogs/export_dialog.h"

#include "ui/dialogs/preview_area.h"
#include "ui/panels/parameter_form.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QListWidgetItem>
#include <QPushButton>
#include <QSpinBox>

#include <utility>

namespace swarmseg {
namespace {

/// "PNG, JPEG, TIFF"
QString formatsOf(const Export& what)
{
    QStringList names;
    for (const std::string& filter : what.filters) {
        names.append(toQString(filter).section(" (", 0, 0));
    }
    return names.isEmpty() ? ExportDialog::tr("Into a folder") : names.join(", ");
}

} // namespace

ExportDialog::ExportDialog(const Comparison& comparison, MakeJob makeJob, const Export& first,
                           ExportChoices choices, QWidget* parent)
    : QDialog(parent),
      makeJob_(std::move(makeJob)),
      choices_(std::move(choices)),
      form_(new QFormLayout),
      list_(new QListWidget),
      preview_(new PreviewArea),
      purpose_(plainLabel()),
      facts_(hintLabel()),
      export_(new QPushButton(tr("&Export…"))),
      showing_(0, [this] { showChosen(); })
{
    setWindowTitle(tr("Export"));
    setAttribute(Qt::WA_DeleteOnClose);
    fillList(comparison, first);
    purpose_->setWordWrap(true);
    purpose_->setAlignment(Qt::AlignTop);
    purpose_->setFixedHeight(3 * fontMetrics().lineSpacing());
    export_->setObjectName("confirm-export");
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(export_, QDialogButtonBox::AcceptRole);

    auto* grid = new QGridLayout(this);
    grid->addWidget(list_, 0, 0, 3, 1);
    grid->addWidget(preview_, 0, 1, 1, 2);
    auto* about = new QHBoxLayout;
    about->addWidget(purpose_, 1);
    form_->setRowWrapPolicy(QFormLayout::WrapAllRows);
    about->addLayout(form_);
    grid->addLayout(about, 1, 1, 1, 2);
    grid->addWidget(facts_, 2, 1);
    grid->addWidget(buttons, 2, 2);
    grid->setRowStretch(0, 1);
    grid->setColumnStretch(1, 1);
    grid->setHorizontalSpacing(12);
    resize(QSize(900, 560).boundedTo(parent->size()));
    export_->setDefault(true);

    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(list_, &QListWidget::itemDoubleClicked, export_, &QPushButton::click);
    connect(list_, &QListWidget::currentRowChanged, this, [this](int row) {
        chosenRow_ = listed_.contains(row) ? row : chosenRow_;
        showOptions();
        showChosen();
    });
    showOptions();
    connect(&previewing_, &Jobs::failed, preview_, &PreviewArea::displayMessage);
}

void ExportDialog::fillList(const Comparison& comparison, const Export& first)
{
    list_->setObjectName("exports");
    list_->setAccessibleName(tr("What to export"));
    list_->setFixedWidth(fontMetrics().horizontalAdvance('0') * 28);
    const auto addRow = [&](const QString& text) {
        auto* item = new QListWidgetItem(text, list_);
        item->setSizeHint({0, fontMetrics().height() + 10});
        return item;
    };
    std::string heading;
    for (const Export& what : allExports()) {
        heading = what.heading.empty() ? heading : what.heading;
        if (!what.suits(comparison)) {
            continue;
        }
        if (!heading.empty()) {
            QListWidgetItem* item = addRow(toQString(std::exchange(heading, {})));
            item->setFont(headingFont());
            item->setForeground(palette().placeholderText());
            item->setFlags(Qt::NoItemFlags);
        }
        chosenRow_ = &what == &first ? list_->count() : chosenRow_;
        listed_[list_->count()] = &what;
        addRow("   " + toQString(what.title));
    }
    list_->setCurrentRow(chosenRow_);
}

void ExportDialog::resizeEvent(QResizeEvent* event)
{
    QDialog::resizeEvent(event);
    showing_.request();
}

void ExportDialog::showOptions()
{
    while (form_->rowCount() > 0) {
        form_->removeRow(0);
    }
    for (const Parameter& parameter : chosen().parameters) {
        auto* field = new ParameterEditor(parameter);
        field->setValue(choices_.options.try_emplace(parameter.name, parameter.defaultValue).first->second);
        addRow(*form_, parameter, field);
        connect(field, &ParameterEditor::edited, this, [this, &parameter](double value) {
            choices_.options[parameter.name] = value;
            showing_.request();
        });
    }
    if (chosen().plots != Export::Plots::None) {
        showPlotOptions();
    }
}

void ExportDialog::showPlotOptions()
{
    PlotLayout& layout = choices_.plots;
    const QSize usual = makeJob_(exportNamed("plot"), {}).plots.front().pixels;
    auto* size = new QHBoxLayout;
    const auto addSide = [&](const QString& name, const QString& label, std::optional<int>& side,
                             int usualLength) {
        auto* field = new QSpinBox;
        field->setObjectName(name);
        field->setAccessibleName(label);
        field->setToolTip(
            plainToolTip(tr("%1 in pixels of a PNG. SVG and PDF have 192 of those to an inch.").arg(label)));
        field->setRange(PlotLayout::leastSide, PlotLayout::mostSide);
        field->setSingleStep(40);
        field->setKeyboardTracking(false);
        field->setValue(side.value_or(usualLength));
        connect(field, &QSpinBox::valueChanged, this, [this, &side](int length) {
            side = length;
            showing_.request();
        });
        size->addWidget(field, 1);
    };
    addSide("plot-width", tr("Width"), layout.width, usual.width());
    size->addWidget(plainLabel("×"));
    addSide("plot-height", tr("Height"), layout.height, usual.height());
    form_->addRow(size);

    auto* isTitled = new QCheckBox(tr("Title"));
    isTitled->setObjectName("plot-titled");
    isTitled->setChecked(layout.title != "");
    auto* title = new QLineEdit(toQString(layout.title.value_or("")));
    title->setObjectName("plot-title");
    title->setAccessibleName(tr("Title of the plot"));
    title->setPlaceholderText(tr("the plot's own"));
    title->setMinimumWidth(fontMetrics().horizontalAdvance('0') * 30);
    title->setEnabled(isTitled->isChecked());
    const auto takeTitle = [=, this, &layout] {
        title->setEnabled(isTitled->isChecked());
        layout.title = isTitled->isChecked() ? title->text().toStdString() : "";
        if (isTitled->isChecked() && title->text().isEmpty()) {
            layout.title.reset();
        }
        showing_.request();
    };
    connect(isTitled, &QCheckBox::toggled, this, takeTitle);
    connect(title, &QLineEdit::textEdited, this, takeTitle);
    auto* titling = new QHBoxLayout;
    titling->addWidget(isTitled);
    titling->addWidget(title, 1);
    form_->addRow(titling);
}

void ExportDialog::showChosen()
{
    const Export& what = chosen();
    const ExportJob exported = makeJob_(what, choices_);
    purpose_->setText(toQString(what.purpose));
    facts_->setText(formatsOf(what));
    export_->setEnabled(what.appliesTo(exported.comparison));
    previewing_.cancel();
    if (!export_->isEnabled()) {
        preview_->displayMessage(tr("No class is selected.\nClose this, and click the picture or the list of "
                                    "classes; Shift+click adds more."));
        return;
    }
    preview_->displayMessage({});
    previewing_.add([this, &what, own = ExportJob(exported),
                     box = preview_->size() * devicePixelRatioF()](const Job& job) mutable {
        own.cancel = job.cancel;
        job.post([this, &what, preview = what.preview(own, box)] {
            preview_->display(preview);
            facts_->setText(preview.summary.empty()
                                ? formatsOf(what)
                                : tr("%1  ·  %2").arg(toQString(preview.summary), formatsOf(what)));
        });
    });
}

} // namespace swarmseg
