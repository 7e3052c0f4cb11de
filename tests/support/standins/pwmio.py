class PWMOut:
    def __init__(self, pin, variable_frequency):
        pass
