#include "ui/panels/parameter_form.h"

#include "ui/widgets/number_field.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QEvent>
#include <QFormLayout>
#include <QKeyEvent>
#include <QKeySequence>
#include <QLabel>

namespace swarmseg {
namespace {

/// Shows no trailing zeros, and so can allow many decimals.
class NumberBox : public NumberField<QDoubleSpinBox> {
public:
    QString textFromValue(double value) const override
    {
        return toQString(toText(value)).replace('.', locale().decimalPoint());
    }
};

} // namespace

ParameterEditor::ParameterEditor(const Parameter& parameter, QWidget* parent) : QWidget(parent)
{
    QWidget* control = makeControl(parameter);
    control->setObjectName(toQString(parameter.name));
    control->setAccessibleName(toQString(parameter.label));
    control->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setMinimumWidth(fontMetrics().horizontalAdvance("0000000000"));
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    setFocusProxy(control);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(control);
    setValue(parameter.defaultValue);
}

QWidget* ParameterEditor::makeControl(const Parameter& parameter)
{
    if (parameter.isToggle()) {
        auto* box = new QCheckBox;
        show_ = [box](double value) { box->setChecked(value != 0); };
        connect(box, &QCheckBox::toggled, this, [this](bool on) { Q_EMIT edited(on ? 1 : 0); });
        return box;
    }
    if (parameter.kind == Parameter::Kind::Choice) {
        auto* box = new QComboBox;
        for (const std::string& choice :
             parameter.captions.empty() ? parameter.choices : parameter.captions) {
            box->addItem(toQString(choice));
        }
        show_ = [box](double value) { box->setCurrentIndex(static_cast<int>(value)); };
        connect(box, &QComboBox::currentIndexChanged, this, &ParameterEditor::edited);
        return box;
    }
    auto* box = new NumberBox;
    const bool whole = parameter.kind == Parameter::Kind::Integer;
    box->setDecimals(whole ? 0 : 6);
    box->setRange(parameter.lowest, parameter.highest);
    box->setSingleStep(whole ? 1 : 0.05);
    box->setSpecialValueText(parameter.captions.empty() ? QString() : toQString(parameter.captions.front()));
    box->setSuffix(parameter.unit.empty() ? QString() : " " + toQString(parameter.unit));
    box->setKeyboardTracking(false);
    box->setCorrectionMode(QAbstractSpinBox::CorrectToNearestValue);
    show_ = [box](double value) {
        if (box->value() != value) { // Or it would wipe out what is being typed.
            box->setValue(value);
        }
    };
    connect(box, &QDoubleSpinBox::valueChanged, this, &ParameterEditor::edited);
    return box;
}

void ParameterEditor::setValue(double value)
{
    const QSignalBlocker quiet(this);
    show_(value);
}

void addRow(QFormLayout& form, const Parameter& parameter, QWidget* field)
{
    QLabel* label = plainLabel(toQString(parameter.label));
    label->setBuddy(field);
    // So that the rows of separate forms line up.
    label->setMinimumWidth(
        std::max(label->sizeHint().width(), label->fontMetrics().horizontalAdvance('0') * 12));
    for (QWidget* widget : {static_cast<QWidget*>(label), field}) {
        widget->setToolTip(plainToolTip(toQString(parameter.help)));
    }
    form.addRow(label, field);
}

ParameterForm::ParameterForm(QWidget* parent) : QWidget(parent), form_(new QFormLayout(this))
{
    form_->setContentsMargins({});
}

void ParameterForm::display(const Algorithm& algorithm, const ParameterValues& chosen, bool budgeted)
{
    if (std::exchange(algorithm_, &algorithm) != &algorithm) {
        rebuild(algorithm);
    }
    chosen_ = chosen;
    const Arguments arguments = algorithm.argumentsFrom(chosen, budgeted);
    for (std::size_t index = 0; index < editors_.size(); ++index) {
        editors_[index]->setValue(arguments.real(algorithm.parameters[index]));
    }
}

void ParameterForm::rebuild(const Algorithm& algorithm)
{
    while (form_->rowCount() > 0) {
        form_->removeRow(0);
    }
    editors_.clear();
    for (const Parameter& parameter : algorithm.parameters) {
        editors_.push_back(new ParameterEditor(parameter));
        addRow(*form_, parameter, editors_.back());
        connect(editors_.back(), &ParameterEditor::edited, this, [this, &parameter](double value) {
            // Choosing a preset means wanting all of its values.
            ParameterValues chosen = parameter.name == presetParameter().name ? ParameterValues() : chosen_;
            chosen[parameter.name] = value;
            Q_EMIT edited(chosen);
        });
    }
}

} // namespace swarmseg
