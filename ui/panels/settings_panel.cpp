#include "ui/panels/settings_panel.h"

#include "ui/panels/parameter_form.h"
#include "ui/panels/table_form.h"
#include "ui/widgets/fold.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>
#include <QSlider>
#include <QSpinBox>

namespace swarmseg {

SettingsPanel::SettingsPanel(Document& document, QWidget* parent) : QScrollArea(parent), document_(document)
{
    auto* content = new QWidget;
    auto* layout = new QVBoxLayout(content);
    addAlgorithm(*layout);
    addClasses(*layout);
    layout->addWidget(onlyFor(true, makePhotoSettings()));
    layout->addWidget(onlyFor(false, new TableForm(document_)));
    layout->addWidget(onlyFor(true, makeRegions()));
    layout->addSpacing(4);
    layout->addWidget(onlyFor(true, fold("clean-up", tr("Clean-up"), makeCleanup())));
    layout->addWidget(fold("advanced", tr("Advanced"), makeAdvanced()));
    layout->addStretch();

    setWidget(content);
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumWidth(fontMetrics().horizontalAdvance('0') * 30);
}

void SettingsPanel::addAlgorithm(QVBoxLayout& layout)
{
    auto* choice = new QComboBox;
    choice->setObjectName("algorithm");
    choice->setMaxVisibleItems(20);
    for (const Algorithm& algorithm : algorithms()) {
        choice->addItem(toQString(algorithm.title), toQString(algorithm.name));
        choice->setItemData(choice->count() - 1, plainToolTip(toQString(algorithm.description)),
                            Qt::ToolTipRole);
    }
    QLabel* label = headingLabel(tr("Algorithm"));
    label->setBuddy(choice);
    QLabel* description = hintLabel();
    layout.addWidget(label);
    layout.addWidget(choice);
    layout.addWidget(description);
    layout.addSpacing(8);
    follow([=](const Settings& settings) {
        const QSignalBlocker quiet(choice);
        choice->setCurrentIndex(choice->findData(toQString(settings.algorithm)));
        description->setText(settings.frozen ? tr("The centres are frozen. Changing a setting searches anew.")
                                             : toQString(algorithmNamed(settings.algorithm).description));
    });
    connect(choice, &QComboBox::currentIndexChanged, this,
            [this](int index) { document_.setSettings(document_.settingsFor(algorithms()[index].name)); });
}

void SettingsPanel::addClasses(QVBoxLayout& layout)
{
    const auto getK = [](const Settings& s) { return s.k; };
    QWidget* fixed = withSlider(kParameter(), 32, 1, getK,
                                [](Settings& s, double value) { s.k = static_cast<int>(value); });

    auto* range = new QWidget;
    auto* form = new QFormLayout(range);
    form->setContentsMargins({});
    const auto least =
        Parameter::integer("least-k", "Classes from", 2, 1, maxClasses - 1, "The lowest k to consider.");
    const auto most = Parameter::integer("most-k", "up to", 20, 2, maxClasses, "The highest k to consider.");
    addRow(*form, least, boundEditor(least, getK, [](Settings& s, double value) {
        s.k = static_cast<int>(value);
        s.mostK = std::max(s.mostK.value_or(0), s.k + 1);
    }));
    addRow(*form, most,
           boundEditor(
               most, [](const Settings& s) { return s.mostK.value_or(s.k); },
               [](Settings& s, double value) {
                   s.mostK = static_cast<int>(value);
                   s.k = std::min(s.k, static_cast<int>(value) - 1);
               }));

    auto* automatic = new QCheckBox(tr("Auto"));
    automatic->setObjectName("auto");
    automatic->setToolTip(plainToolTip(tr("Let the program find k.")));
    connect(automatic, &QCheckBox::clicked, this, [this](bool on) {
        const Contender* shown = document_.runs().selected();
        Settings settings = document_.settings();

        settings.setK(on ? "auto"
                         : std::to_string(shown != nullptr && shown->run ? shown->run->segmentation.k()
                                                                         : Settings().k));
        document_.setSettings(settings);
    });
    auto* choose = new QPushButton(tr("Choose k"));
    choose->setObjectName("choose-k");
    choose->setToolTip(plainToolTip(tr("See the picture, the error and the score for each k.")));
    choose->setCheckable(true);
    connect(choose, &QPushButton::toggled, this, &SettingsPanel::chooseKToggled);
    auto* row = new QHBoxLayout;
    row->addWidget(automatic, 1);
    row->addWidget(choose);

    layout.addWidget(fixed);
    layout.addWidget(range);
    layout.addLayout(row);
    layout.addSpacing(6);
    follow([=](const Settings& settings) {
        fixed->setVisible(!settings.mostK);
        range->setVisible(settings.mostK.has_value());
        automatic->setChecked(settings.mostK.has_value());
    });
}

QWidget* SettingsPanel::makePhotoSettings()
{
    QWidget* position = withSlider(
        positionWeightParameter(), 2, 0.05, [](const Settings& s) { return s.features.positionWeight; },
        [](Settings& s, double value) { s.features.positionWeight = value; });
    follow([=](const Settings& settings) { position->setEnabled(!settings.features.rawPosition); });
    auto* whole = new QWidget;
    auto* form = new QFormLayout(whole);
    form->setContentsMargins({});
    form->addRow(position);
    addRow(*form, colorSpaceParameter(),
           boundEditor(
               colorSpaceParameter(),
               [](const Settings& s) { return static_cast<int>(s.features.colorSpace); },
               [](Settings& s, double value) { s.features.colorSpace = static_cast<ColorSpace>(value); }));
    return whole;
}

QWidget* SettingsPanel::makeRegions()
{
    auto* regions = new QCheckBox(tr("Regions"));
    regions->setObjectName("regions");
    regions->setToolTip(
        plainToolTip(tr("Merge the classes into connected regions, as a person might draw them.")));
    connect(regions, &QCheckBox::clicked, &document_, &Document::setRegions);
    QWidget* detail = withSlider(
        detailParameter(), 100, 1, [](const Settings& s) { return s.detail.value_or(0); },
        [](Settings& s, double value) { s.detail = value; });

    auto* whole = new QWidget;
    auto* layout = new QVBoxLayout(whole);
    layout->setContentsMargins(0, 4, 0, 0);
    layout->addWidget(regions);
    layout->addWidget(detail);
    follow([=](const Settings& settings) {
        regions->setChecked(settings.detail.has_value());
        detail->setVisible(settings.detail.has_value());
    });
    return whole;
}

QWidget* SettingsPanel::makeCleanup()
{
    auto* whole = new QWidget;
    auto* form = new QFormLayout(whole);
    form->setContentsMargins({});
    for (const auto& [parameter, member] : {std::pair(&smoothingParameter(), &Cleanup::smoothing),
                                            {&leastRegionParameter(), &Cleanup::leastRegion}}) {
        addRow(*form, *parameter,
               boundEditor(
                   *parameter, [value = member](const Settings& s) { return s.cleanup.*value; },
                   [value = member](Settings& s, double pixels) {
                       s.cleanup.*value = static_cast<int>(pixels);
                   }));
    }
    return whole;
}

QWidget* SettingsPanel::onlyFor(bool photos, QWidget* widget)
{
    connect(&document_, &Document::opened, widget,
            [=, this] { widget->setVisible(document_.data()->isPhoto() == photos); });
    return widget;
}

QWidget* SettingsPanel::makeAdvanced()
{
    auto* advanced = new QWidget;
    auto* form = new QFormLayout(advanced);
    form->setContentsMargins({});
    const auto raw =
        Parameter::toggle("raw", "Raw position", false,
                          "Use x and y in pixels, as published. This cuts a large photo into plain tiles.");
    addRow(*form, raw,
           boundEditor(
               raw, [](const Settings& s) { return s.features.rawPosition ? 1 : 0; },
               [](Settings& s, double value) { s.features.rawPosition = value != 0; }));
    connect(&document_, &Document::opened, form,
            [=, this] { form->setRowVisible(0, document_.data()->isPhoto()); });
    addRow(*form, seedParameter(),
           boundEditor(
               seedParameter(), [](const Settings& s) { return s.seed; },
               [](Settings& s, double value) { s.seed = static_cast<int>(value); }));
    addBudget(*form);

    QLabel* heading = headingLabel({});
    auto* parameters = new ParameterForm;
    form->addRow(heading);
    form->addRow(parameters);
    follow([=, this](const Settings& settings) {
        const Algorithm& algorithm = algorithmNamed(settings.algorithm);
        heading->setText(toQString(algorithm.title));
        parameters->display(algorithm, settings.parameters, settings.budget || document_.comparing());
    });
    connect(parameters, &ParameterForm::edited, this, [this](const ParameterValues& chosen) {
        edit([&](Settings& settings, double) { settings.parameters = chosen; }, 0);
    });

    auto* reset = new QPushButton(tr("Restore defaults"));
    connect(reset, &QPushButton::clicked, this, [this] {
        const Settings& now = document_.settings();
        const Settings plain{.algorithm = now.algorithm, .k = now.k, .mostK = now.mostK, .pins = now.pins};
        document_.setSettings(now.detail ? plain.withRegions() : plain);
    });
    form->addRow(reset);
    return advanced;
}

void SettingsPanel::addBudget(QFormLayout& form)
{
    auto* budget = new QSpinBox;
    budget->setObjectName("budget");
    budget->setRange(0, static_cast<int>(budgetParameter().highest));
    budget->setSingleStep(100);
    budget->setKeyboardTracking(false);
    budget->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    addRow(form, budgetParameter(), budget);
    follow([=, this](const Settings& settings) {
        const QSignalBlocker quiet(budget);
        budget->setSpecialValueText(document_.comparing() ? tr("auto (%1)").arg(budgetParameter().standard)
                                                          : tr("auto"));
        budget->setValue(static_cast<int>(settings.budget.value_or(0)));
    });
    connect(budget, &QSpinBox::valueChanged, this, [this](int value) {
        edit([&](Settings& settings,
                 double) { settings.budget = value > 0 ? std::optional(value) : std::nullopt; },
             0);
    });
}

ParameterEditor* SettingsPanel::boundEditor(const Parameter& parameter, const Get& get, const Set& set)
{
    auto* editor = new ParameterEditor(parameter);
    follow([=](const Settings& settings) { editor->setValue(get(settings)); });
    connect(editor, &ParameterEditor::edited, this, [this, set](double value) { edit(set, value); });
    return editor;
}

QWidget* SettingsPanel::withSlider(const Parameter& parameter, double sliderEnd, double step, const Get& get,
                                   const Set& set)
{
    auto* whole = new QWidget;
    auto* form = new QFormLayout(whole);
    form->setContentsMargins(0, 0, 0, 6);
    form->setVerticalSpacing(2);
    addRow(*form, parameter, boundEditor(parameter, get, set));

    auto* slider = new QSlider(Qt::Horizontal);
    slider->setObjectName(toQString(parameter.name) + "-slider");
    slider->setAccessibleName(toQString(parameter.label));
    slider->setRange(qRound(parameter.lowest / step), qRound(sliderEnd / step));
    slider->setPageStep(2);
    form->addRow(slider);
    follow([=](const Settings& settings) {
        const QSignalBlocker quiet(slider);
        slider->setValue(qRound(get(settings) / step));
    });
    // Dividing gives 0.15 where multiplying gives 0.15000000000000002.
    connect(slider, &QSlider::valueChanged, this,
            [=, this](int steps) { edit(set, steps / std::round(1 / step)); });
    return whole;
}

void SettingsPanel::edit(const Set& set, double value)
{
    Settings settings = document_.settings();
    set(settings, value);

    document_.setSettings(settings);
}

void SettingsPanel::follow(const std::function<void(const Settings&)>& show)
{
    show(document_.settings());
    connect(&document_, &Document::settingsChanged, this, [this, show] { show(document_.settings()); });
}

} // namespace swarmseg
