# Faults in gather.cu that plant.cmake must refuse.
fault(absent reference gather.cu [[no such text]] "")
fault(repeated reference gather.cu [[index]] "")
fault(other-file reference heads.cu [[plan]] "")
fault(no-new-text reference gather.cu [[index < n]])
