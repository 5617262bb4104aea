#pragma once

#include "core/workflows/study/study.h"

#include <QScrollArea>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLineEdit;
class QListWidget;

namespace swarmseg {

class ParameterForm;

/// What a study is to run.
class StudyForm : public QScrollArea {
    Q_OBJECT

public:
    explicit StudyForm(QWidget* parent = nullptr);

    /// Throws `InvalidSetting`.
    Study study() const;

    bool hasInputs() const;
    void addInputs(const QStringList& files);

private:
    void addInputRows(QFormLayout& form);
    void addEntrantRows(QFormLayout& form);
    void addVerdictRows(QFormLayout& form);
    void addNumber(QFormLayout& form, const Parameter& parameter, const std::function<void(double)>& set);
    void showKind();
    void showEntrant();

    std::vector<Clusters> entrants_;
    Clusters common_;
    int runs_;
    double targetPercent_ = Study().targetPercent;
    QListWidget* inputs_;
    QComboBox* kind_;
    QListWidget* algorithms_;
    QComboBox* swept_;
    QLineEdit* values_;
    QLineEdit* ks_;
    QComboBox* measure_;
    QLineEdit* classColumn_;
    QCheckBox* standardize_;
    ParameterForm* parameters_;
    QFormLayout* form_;
};

} // namespace swarmseg
