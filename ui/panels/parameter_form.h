#pragma once

#include "core/engine/optimizers/algorithm.h"

#include <QWidget>

class QFormLayout;

namespace swarmseg {

/// The control that fits a parameter: a number, a choice or a switch.
class ParameterEditor : public QWidget {
    Q_OBJECT

public:
    explicit ParameterEditor(const Parameter& parameter, QWidget* parent = nullptr);

    /// Does not count as an edit.
    void setValue(double value);

Q_SIGNALS:
    void edited(double value);

private:
    QWidget* makeControl(const Parameter& parameter);

    std::function<void(double)> show_;
};

/// Adds a labelled row with the parameter's help as its tooltip.
void addRow(QFormLayout& form, const Parameter& parameter, QWidget* field);

/// A row for each parameter of an algorithm.
class ParameterForm : public QWidget {
    Q_OBJECT

public:
    explicit ParameterForm(QWidget* parent = nullptr);

    void display(const Algorithm& algorithm, const ParameterValues& chosen, bool budgeted);

Q_SIGNALS:
    void edited(const swarmseg::ParameterValues& chosen);

private:
    void rebuild(const Algorithm& algorithm);

    QFormLayout* form_;
    const Algorithm* algorithm_ = nullptr;
    std::vector<ParameterEditor*> editors_;
    ParameterValues chosen_;
};

} // namespace swarmseg
