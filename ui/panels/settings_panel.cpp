#include "ui/panels/settings_panel.h"

#include "ui/panels/parameter_form.h"
#include "ui/widgets/fold.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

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
    addPosition(*layout);
    auto* form = new QFormLayout;
    addRow(*form, colorSpaceParameter(),
           boundEditor(
               colorSpaceParameter(),
               [](const Settings& s) { return static_cast<int>(s.features.colorSpace); },
               [](Settings& s, double value) { s.features.colorSpace = static_cast<ColorSpace>(value); }));
    layout->addLayout(form);
    layout->addSpacing(4);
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
        description->setText(toQString(algorithmNamed(settings.algorithm).description));
    });
    connect(choice, &QComboBox::currentIndexChanged, this,
            [this](int index) { document_.setSettings(document_.settingsFor(algorithms()[index].name)); });
}

void SettingsPanel::addClasses(QVBoxLayout& layout)
{
    layout.addWidget(withSlider(
        kParameter(), 32, 1, [](const Settings& s) { return s.k; },
        [](Settings& s, double value) { s.k = static_cast<int>(value); }));
}

void SettingsPanel::addPosition(QVBoxLayout& layout)
{
    QWidget* position = withSlider(
        positionWeightParameter(), 2, 0.05, [](const Settings& s) { return s.features.positionWeight; },
        [](Settings& s, double value) { s.features.positionWeight = value; });
    follow([=](const Settings& settings) { position->setEnabled(!settings.features.rawPosition); });
    layout.addWidget(position);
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
        document_.setSettings({.algorithm = now.algorithm, .k = now.k});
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
